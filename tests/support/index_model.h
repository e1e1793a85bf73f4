/* An index beside a plain list of the segments that it should hold. */
#ifndef TESTS_INDEX_MODEL_H
#define TESTS_INDEX_MODEL_H

#include "layout.h"

#include <stdbool.h>

typedef struct index_model {
    segdist_index *index;
    size_t count;
    segdist_point *ends; /* two for each segment, by rising number */
    struct segment_name {
        int32_t segment, line;
    } * names;
} index_model;

/* Each builds the index too. The first takes `count` pairs of ends. */
index_model index_model_of_pairs(const segdist_point *ends, size_t count, const segdist_options *options);
index_model index_model_of_views(const laid_out *a, const laid_out *b, const segdist_options *options);
index_model index_model_of_lines(const laid_out *vertices, const int32_t *offsets, size_t line_count,
                                 const segdist_options *options);
void index_model_destroy(index_model *model);

/* Each edits the index and, unless that reports an error, the list. They return the index's status. */
segdist_status index_model_put(index_model *model, int32_t segment, int32_t line, segdist_point a,
                               segdist_point b);
segdist_status index_model_remove(index_model *model, int32_t segment);

/* The same index beside only those segments that the search accepts for that query. Release it with
 * index_model_forget. */
index_model index_model_accepted(const index_model *model, const segdist_search *search, size_t query);
void index_model_forget(index_model *model);

#endif
