/* A caller's segdist_filter, converted into the form that searches of a path or a frame use.
 *
 * A window of arc length becomes ranges of slots, since a path's tree is in input order, plus the two points
 * at which the window's bounds cut segments. A window that spans the seam of a closed path, where s returns
 * to 0, has two ranges. */
#ifndef SEGDIST_PATH_FILTER_H
#define SEGDIST_PATH_FILTER_H

#include "path/geometry.h"

/* The slots from `first` up to, but not including, `end`. */
typedef struct slot_range {
    uint32_t first, end;
} slot_range;

/* The directions that are within some angle of a heading. */
typedef struct heading_filter {
    segdist_point axis;  /* the unit vector of the heading */
    double cosine, sine; /* of the angle, which is less than pi */
    heading_set bounds;  /* a superset of the directions, for skipping nodes */
} heading_filter;

/* The place on the path of one of a window's two bounds. */
typedef struct window_bound {
    segdist_point point;
    double s, t;
    uint32_t slot;
    bool cuts; /* whether the slot's segment is treated as continuing outside the window */
} window_bound;

typedef struct path_filter {
    slot_range inside[2];         /* the slots wholly in the window, before the seam and after it */
    window_bound bounds[2];       /* set only if has_window */
    bool has_window, has_heading; /* adjacent, so that one store writes both and one load reads both */
    bool wraps;                   /* whether the window spans the seam; set only if has_window */
    heading_filter heading;
    double max_distance;
} path_filter;

/* Sets a filter that keeps every segment of a tree that is within max_distance. */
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

/* Narrows *kept by a filter that is not NULL. It fails as read_path_filter does. */
bool segdist__apply_filter(const path_geometry *line, const segdist_filter *given, uint32_t allowed,
                           path_filter *kept);

/* Converts the caller's filter, which may be NULL. Returns false if it is malformed, or has a flag that is
 * not in `allowed`. */
INLINE bool read_path_filter(const path_geometry *line, const segdist_filter *given, uint32_t allowed,
                             path_filter *kept) {
    keep_all(kept, &line->tree, UNBOUNDED);
    return !given || segdist__apply_filter(line, given, allowed, kept);
}

/* Sets a filter's window, replacing any earlier one. It requires s_min <= s_max, and on a closed path they
 * must not both be the same infinity. */
void segdist__keep_window(path_filter *kept, const path_geometry *line, double s_min, double s_max);

INLINE bool narrows(const path_filter *kept) { return kept->has_window || kept->has_heading; }

/* Returns inside[part], extended to include the segments that the window's bounds cut. The first bound always
 * belongs to part 0. The second belongs to part 1 if the window wraps, and otherwise to part 0. */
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
    bool after_first = s >= kept->bounds[0].s;
    bool before_last = s <= kept->bounds[1].s;
    return kept->wraps ? after_first || before_last : after_first && before_last;
}

#endif
