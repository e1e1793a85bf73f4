/* Checks of a frame's answers against its model. */
#ifndef TESTS_CHECK_FRAME_H
#define TESTS_CHECK_FRAME_H

#include "layout.h"
#include "spline_model.h"

typedef struct frame_model {
    spline_model spline;
    segdist_frame *frame; /* NULL if it was rightly refused */
} frame_model;

/* Checks the status and the length. */
frame_model frame_model_create(const laid_out *vertices, bool closed, const segdist_options *options);
void frame_model_destroy(const frame_model *model);

/* The header's E. */
double frame_tolerance(const spline_model *spline, double l, segdist_point p);

extern const segdist_station blank_station, unmatched_station;
bool same_station(segdist_station a, segdist_station b);

segdist_station check_frame_at(const frame_model *model, double s, double l);
segdist_station check_frame_projection(const frame_model *model, segdist_point p,
                                       const segdist_filter *filter);

/* A batch must have the bits of single calls. */
void check_frame_at_many(const segdist_frame *frame, const laid_out *sl);
void check_frame_project_many(const segdist_frame *frame, const laid_out *points,
                              const segdist_filter *filter);

#endif
