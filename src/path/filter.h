/* A caller's filter, turned into the part of a polyline that a search may match. */
#ifndef SEGDIST_PATH_FILTER_H
#define SEGDIST_PATH_FILTER_H

#include "path/geometry.h"

typedef struct slot_range {
    uint32_t first, end;
} slot_range;

/* Directions within an angle of a heading. */
typedef struct heading_filter {
    segdist_point axis;
    double cosine, sine; /* of the angle, which is less than pi */
    heading_set bounds;
} heading_filter;

/* Where a bound of the window falls. */
typedef struct window_bound {
    segdist_point point;
    double s, t;
    uint32_t slot;
    bool cuts; /* the slot's segment goes on beyond the bound */
} window_bound;

typedef struct path_filter {
    slot_range inside[2]; /* wholly in the window; the second is the part after a closed path's seam */
    window_bound bounds[2];
    bool has_window, has_heading; /* side by side, so that one load reads what one store wrote */
    bool wraps;
    heading_filter heading;
    double max_distance;
} path_filter;

/* The whole of a tree. */
INLINE void keep_all(path_filter *kept, const tree *t, double max_distance) {
    kept->inside[0] = (slot_range){0, t->count};
    kept->inside[1] = (slot_range){0, 0};
    kept->has_window = kept->has_heading = false;
    kept->max_distance = max_distance;
}

enum {
    FILTERS_BUT_WINDOW = SEGDIST_FILTER_HEADING | SEGDIST_FILTER_DISTANCE,
    ALL_FILTERS = FILTERS_BUT_WINDOW | SEGDIST_FILTER_WINDOW
};

bool segdist__apply_filter(const path_geometry *line, const segdist_filter *given, uint32_t allowed,
                           path_filter *kept);

/* False if the caller's filter, which may be NULL, is malformed or has a flag outside `allowed`. */
INLINE bool read_path_filter(const path_geometry *line, const segdist_filter *given, uint32_t allowed,
                             path_filter *kept) {
    keep_all(kept, &line->tree, UNBOUNDED);
    return !given || segdist__apply_filter(line, given, allowed, kept);
}

/* For s_min <= s_max, which on a closed path are not the same infinity. Replaces any earlier window. */
void segdist__keep_window(path_filter *kept, const path_geometry *line, double s_min, double s_max);

INLINE bool narrows(const path_filter *kept) { return kept->has_window || kept->has_heading; }

/* inside[part], with the segments that the window cuts. */
INLINE slot_range slots_met(const path_filter *kept, int part) {
    slot_range met = kept->inside[part];
    if (kept->has_window && part == 0)
        met.first = kept->bounds[0].slot;
    if (kept->has_window && part == kept->wraps)
        met.end = kept->bounds[1].slot + 1;
    return met;
}

/* Whether a bound of the window falls on a slot. */
INLINE bool is_cut_by_window(const path_filter *kept, uint32_t slot) {
    return kept->has_window && (slot == kept->bounds[0].slot || slot == kept->bounds[1].slot);
}

INLINE bool window_holds(const path_filter *kept, double s) {
    bool after_first = s >= kept->bounds[0].s, before_last = s <= kept->bounds[1].s;
    return kept->wraps ? after_first || before_last : after_first && before_last;
}

#endif
