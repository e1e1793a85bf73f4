/* Projecting on a frame. The nearest chord gives a first foot, the seed. That is the answer if it is within
 * its block's clearance. Otherwise a walk offers every piece that could hold a nearer point. */
#include <float.h>

#include "frame/foot_template.h"
#include "path/filter_template.h"
#include "search/packet_template.h"
#include "search/point_target_template.h"

/* The keys of the walk depend on its target, so the chords are measured here. */
// NOLINTNEXTLINE(readability-non-const-parameter): it has a collector's type
INLINE walk_step take_pieces(void *self, target from, const measured_leaf *m, wide *reach) {
    (void)from, (void)reach;
    foot_search *search = self;
    const double *stray = search->line->stray + slot_of(m, 0);
    unsigned near = 0;
    UNROLLED_BY_4
    for (unsigned i = 0; i < LEAF_SIZE; i += LANES) {
        const wide most = (search->bound + wide_load(stray + i)) * (1 + 0x1p-40);
        near |= mask_bits(wide_at_most(estimate_to(point_splat(search->p), leaf_ends(leaf_of(m), i)).lower,
                                       most * most))
                << i;
    }
    FOR_EACH_BIT (i, near & m->kept)
        SINGLE(offer_piece)(search, slot_of(m, i));
    return GO_ON;
}

/* Above the roundings of any distance to the curve, and far below the promised error. */
static double distance_margin(const curve *line, double distance) {
    return (line->chords.length + distance) * 0x1p-44 + 4 * DBL_TRUE_MIN;
}

/* No nearer than the part of a piece that the filter keeps, which has some of it. */
static double distance_bound(const curve *line, segdist_point p, const path_filter *kept, uint32_t slot) {
    const piece *on = &line->pieces[slot];
    const bool cut = kept->has_window && (slot == kept->bounds[0].slot || slot == kept->bounds[1].slot);
    return SINGLE(distance)(p, on[0].a, on[1].a) + line->stray[slot] + (cut ? on->chord : 0);
}

/* Only a point that is nearer than the seed by a margin replaces it. So a certain seed would stand anyway,
 * and no answer depends on a clearance. The walk is in tree order, so none depends on its rounding either. */
OUT_OF_LINE segdist_status search_pieces(const curve *line, segdist_point p, const path_filter *kept,
                                         const filter *keep, uint32_t chord, bool seeded,
                                         curve_point *nearest, segdist_station *out) {
    foot_search search = {.line = line, .kept = kept, .p = p, .best = *nearest};
    search.is_seed = seeded && nearest->distance <= kept->max_distance;
    const double most =
        search.is_seed
            ? nearest->distance
            : lesser(seeded ? nearest->distance : distance_bound(line, p, kept, chord), kept->max_distance);
    const double margin = distance_margin(line, most);
    search.bound = search.is_seed ? greater(most - margin, 0) : most + margin;
    search_from_point(&line->chords.tree, 1, p, most + 2 * margin, keep ? *keep : NO_FILTER,
                      (collector){&search, take_pieces, TREE_ORDER, false, NULL});
    if (search.is_seed)
        return SEGDIST_OK;
    if (!search.is_found || search.best.distance > kept->max_distance)
        return no_station(SEGDIST_NO_MATCH, out);
    *nearest = search.best;
    SINGLE(station_for)(line, p, search.best, search.s, search.cut, out);
    return SEGDIST_OK;
}

/* `out` holds the seed's station, if there is one. */
INLINE segdist_status settle(const curve *line, segdist_point p, const path_filter *kept, const filter *keep,
                             uint32_t chord, bool seeded, curve_point *nearest, segdist_station *out) {
    if (LIKELY(seeded && nearest->distance < line->clearance[nearest->slot / BLOCK_SIZE]))
        return nearest->distance <= kept->max_distance ? SEGDIST_OK : no_station(SEGDIST_NO_MATCH, out);
    return search_pieces(line, p, kept, keep, chord, seeded, nearest, out);
}

/* A piece within the filter's distance has its chord within this. */
static double chord_limit(const curve *line, const path_filter *kept) {
    return kept->max_distance + line->most_stray + 2 * distance_margin(line, kept->max_distance);
}

/* The pieces that have some part in the window, and a heading that is kept. NULL if that is all. */
INLINE const filter *filter_for(const curve *line, const path_filter *kept, path_part *part, filter *keep) {
    if (!narrows(kept))
        return NULL;
    *keep = filter_of_part(part, &line->chords, kept, slots_met(kept, 0), slots_met(kept, 1));
    return keep;
}

segdist_status WIDE(frame_project)(const curve *line, segdist_point p, const path_filter *kept,
                                   curve_point *nearest, segdist_station *out) {
    path_part part;
    filter narrowed;
    const filter *keep = filter_for(line, kept, &part, &narrowed);
    const uint32_t chord = WIDE(nearest_slot)(&line->chords.tree, p, chord_limit(line, kept), keep);
    if (chord == NO_SLOT)
        return no_station(SEGDIST_NO_MATCH, out);
    const bool seeded = SINGLE(find_seed)(line, p, chord, kept, nearest, out);
    return settle(line, p, kept, keep, chord, seeded, nearest, out);
}

INLINE void answer_vector(packet *q, unsigned first, const curve *line, const path_filter *kept,
                          const filter *keep, segdist_station *out) {
    const unsigned matched = lanes_with_slots(q, first);
    const uint32_t *chords = q->points.slots + first;
    const wide_point p = points_in(&q->points, first);
    segdist_station *places[LANES];
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++)
        places[lane] = &out[q->positions[first + lane]];
    seeds seed;
    find_seeds(line, p, chords, kept, &seed, places);
    for (unsigned lane = 0; lane < LANES && first + lane < q->points.count; lane++) {
        curve_point nearest = {wide_lane(seed.u, lane), wide_lane(seed.distance, lane), seed.slots[lane]};
        if (matched >> lane & 1)
            settle(line, point_lane(p, lane), kept, keep, chords[lane], seed.found >> lane & 1, &nearest,
                   places[lane]);
        else
            no_station(why_unanswered(q, first + lane), places[lane]);
    }
}

void WIDE(frame_project_run)(const curve *line, const query_run *run, const path_filter *kept,
                             segdist_station *out) {
    path_part part;
    filter narrowed;
    const filter *keep = filter_for(line, kept, &part, &narrowed);
    packet q;
    start_packets(&q, run);
    while (WIDE(next_packet)(&q, run, &line->chords.tree, chord_limit(line, kept), keep)) {
        for (unsigned first = 0; first < q.points.count; first += LANES) {
            prefetch_next(&q, run, first, out, sizeof *out);
            answer_vector(&q, first, line, kept, keep, out);
        }
    }
}
