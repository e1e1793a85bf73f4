/* Projecting points on a frame, singly or in a batch.
 *
 * The path of chords gives the nearest chord, and Newton's method near it gives a first foot, the seed
 * (seed_template.h). If the seed is nearer than its block's clearance, it is the answer
 * (clearance_template.c). Otherwise a walk of the tree finds every piece that could hold a nearer point
 * (search_template.c), and all the feet on those pieces are compared (foot_template.c). A batch finds its
 * seeds a vector at a time, and collects the points that still need a walk so that they can share one. */
#include "frame/seed_template.h"
#include "path/filter_template.h"
#include "search/nearest_template.h"
#include "search/packet/packet_template.h"

INLINE bool is_certain(const curve *line, curve_point seed) {
    return seed.distance < line->clearance[seed.slot / BLOCK_SIZE];
}

/* An upper bound on the distance to the part of a piece that the filter keeps. If the window cuts the piece,
 * that part may be anywhere along it, which adds up to the chord's length. */
static double distance_bound(const curve *line, segdist_point p, const path_filter *kept, uint32_t slot) {
    const piece *on = &line->pieces[slot];
    return SINGLE(distance)(p, on[0].a, on[1].a) + line->stray[slot] +
           (is_cut_by_window(kept, slot) ? on->chord : 0);
}

/* Starts a search, from a seed or from NULL. A point replaces the seed only if it is nearer by a margin that
 * exceeds rounding. So a seed that is within its clearance would survive the search too, and no answer
 * depends on a clearance. Without a usable seed, the bound comes from the piece of the nearest chord. */
INLINE foot_search start_search(const curve *line, segdist_point p, const path_filter *kept, uint32_t chord,
                                const curve_point *seed) {
    foot_search own = {.line = line, .kept = kept, .p = p, .seed = NO_SLOT};
    if (seed && seed->distance <= kept->max_distance) {
        own.seed = seed->slot;
        own.bound = greater(seed->distance - distance_margin(line, seed->distance), 0);
    } else {
        const double most = lesser(distance_bound(line, p, kept, chord), kept->max_distance);
        own.bound = most + distance_margin(line, most);
    }
    return own;
}

/* Writes a finished search's result. If there was a seed, *out already holds its station. */
static segdist_status finish_search(const foot_search *own, segdist_station *out) {
    if (own->is_found && own->best.distance <= own->kept->max_distance) {
        SINGLE(station_for)(own->line, own->p, own->best, own->s, own->cut, out);
        return SEGDIST_OK;
    }
    return own->seed != NO_SLOT ? SEGDIST_OK : no_station(SEGDIST_NO_MATCH, out);
}

/* If a piece is within the filter's max_distance of a point, its chord is within this distance. */
static double chord_limit(const curve *line, const path_filter *kept) {
    return kept->max_distance + line->most_stray + 2 * distance_margin(line, kept->max_distance);
}

/* Fills *keep with the filter for the pieces that are at least partly in the window and have a heading that
 * is kept, and returns it. Returns NULL if every piece is kept. */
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
    const uint32_t chord = nearest_slot(&line->chords.tree, p, chord_limit(line, kept), keep);
    if (chord == NO_SLOT)
        return no_station(SEGDIST_NO_MATCH, out);
    const bool seeded = SINGLE(find_seed)(line, p, chord, kept, nearest, out);
    if (seeded && is_certain(line, *nearest))
        return nearest->distance <= kept->max_distance ? SEGDIST_OK : no_station(SEGDIST_NO_MATCH, out);
    foot_search own = start_search(line, p, kept, chord, seeded ? nearest : NULL);
    WIDE(search_pieces)(&own, 1, keep);
    if (own.is_found)
        *nearest = own.best;
    return finish_search(&own, out);
}

/* The searches of the points that their seeds did not settle, and where their results go. */
typedef struct unsettled {
    foot_search searches[MAX_SEARCHES];
    segdist_station *places[MAX_SEARCHES];
    unsigned count;
} unsettled;

/* Finds the seeds of the vector of a packet's points that starts at `first`. It answers the points that need
 * no search, and adds the others to `rest`. */
INLINE void seed_vector(packet *q, unsigned first, const curve *line, const path_filter *kept,
                        unsettled *rest, segdist_station *out) {
    const unsigned matched = lanes_with_slots(q, first);
    const uint32_t *chords = q->points.slots + first;
    const wide_point p = points_in(&q->points, first);
    segdist_station *places[LANES];
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++)
        places[lane] = &out[q->positions[first + lane]];
    seeds all;
    find_seeds(line, p, chords, kept, &all, places);
    for (unsigned lane = 0; lane < LANES && first + lane < q->points.count; lane++) {
        const curve_point seed = {wide_lane(all.u, lane), wide_lane(all.distance, lane), all.slots[lane]};
        const bool seeded = all.found >> lane & 1;
        if (!(matched >> lane & 1)) {
            no_station(why_unanswered(q, first + lane), places[lane]);
        } else if (!seeded || !is_certain(line, seed)) {
            rest->searches[rest->count] =
                start_search(line, point_lane(p, lane), kept, chords[lane], seeded ? &seed : NULL);
            rest->places[rest->count++] = places[lane];
        } else if (seed.distance > kept->max_distance) {
            no_station(SEGDIST_NO_MATCH, places[lane]);
        }
    }
}

/* Answers a packet whose nearest chords are known. It is out of line so that its stack is released before the
 * next packet's chords are searched for. */
OUT_OF_LINE void answer_packet(packet *q, const query_run *run, const curve *line, const path_filter *kept,
                               const filter *keep, segdist_station *out) {
    unsettled rest;
    rest.count = 0;
    for (unsigned first = 0; first < q->points.count; first += LANES) {
        prefetch_next(q, run, first, out, sizeof *out);
        seed_vector(q, first, line, kept, &rest, out);
        if (rest.count > 0 && (rest.count + LANES > MAX_SEARCHES || first + LANES >= q->points.count)) {
            WIDE(search_pieces)(rest.searches, rest.count, keep);
            for (unsigned i = 0; i < rest.count; i++)
                finish_search(&rest.searches[i], rest.places[i]);
            rest.count = 0;
        }
    }
}

void WIDE(frame_project_run)(const curve *line, const query_run *run, const path_filter *kept,
                             segdist_station *out) {
    path_part part;
    filter narrowed;
    const filter *keep = filter_for(line, kept, &part, &narrowed);
    packet q;
    start_packets(&q, run);
    while (WIDE(next_packet)(&q, run, &line->chords.tree, chord_limit(line, kept), keep))
        answer_packet(&q, run, line, kept, keep, out);
}
