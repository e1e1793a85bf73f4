/* Computing each block's clearance: a distance within which a foot on the block is certain to be the nearest
 * point of the whole curve. Most projections then need no search beyond their first foot.
 *
 * A foot at distance r from a query is the nearest point if the curve stays out of the disc of radius r round
 * the query, which is tangent to the curve at the foot. Two facts show that it does:
 *   - A curve whose curvature is at most k stays out of its tangent discs of radius 1 / k for an arc length
 *     of pi / k in each direction. That accounts for a run of blocks on each side of this one.
 *   - The whole disc is within 2r of the foot. That accounts for the rest of the curve, if the rest is more
 *     than 2r from the block. A search of the tree bounds that gap.
 * So the clearance is the lesser of 1 / k and half the gap. It is 0 or negative if nothing can be shown. It
 * affects only speed, and never an answer. */
#include "frame/piece_template.h"
#include "path/filter_template.h"
#include "search/walk/point_target_template.h"

enum {
    /* A run has at most this many blocks on each side, which bounds the work of extending it on a straight. A
     * longer run puts the rest of the curve farther away, and so allows a larger clearance. Counted on Suzuka
     * and an Andorran road, 8 and 128 give projections the same work as 32. */
    MAX_RUN_BLOCKS = 32,
    /* A block gets no clearance if the search for its gap meets more leaves than this, so that a curve of
     * many laps or a spiral is built in linear time. Counted on Suzuka, 4 makes projections enter about 5%
     * more leaves, and 48 saves none. */
    MAX_NEAR_LEAVES = 12
};

/* The bounds are reduced by 1%, which is far more than all their rounding errors. */
#define SAFE_SHARE 0.99
#define MOST_TURN (3.14 * SAFE_SHARE)

static slot_range block_at(const curve *line, uint32_t number) {
    const uint32_t first = number * BLOCK_SIZE;
    const uint32_t count = piece_count(line);
    return (slot_range){first, count - first < BLOCK_SIZE ? count : first + BLOCK_SIZE};
}

static double length_of(const curve *line, slot_range pieces) {
    return line->chords.arc[pieces.end] - line->chords.arc[pieces.first];
}

/* Extends the run from block `number` in one direction, by at most `most` blocks, for as long as its length
 * times its greatest curvature stays under pi. Returns the number of blocks added, and raises *curvature to
 * the greatest in the run. */
INLINE uint32_t extend_run(const curve *line, uint32_t blocks, uint32_t number, bool onwards, uint32_t most,
                           double *curvature) {
    double length = length_of(line, block_at(line, number));
    double bend = line->block_curvature[number];
    uint32_t taken = 0;
    for (; taken < most; taken++) {
        number = onwards ? number + 1 : number - 1;
        if (number >= blocks)
            number = onwards ? 0 : blocks - 1;
        const double with_next = greater(bend, line->block_curvature[number]);
        length += length_of(line, block_at(line, number));
        if (length * with_next > MOST_TURN)
            break;
        bend = with_next;
    }
    *curvature = greater(*curvature, bend);
    return taken;
}

/* The collector that finds a lower bound on the distance from a point to some pieces: the least distance to a
 * chord, less that piece's stray. `gap` is at the scale of the tree's frame. */
typedef struct gap_search {
    const curve *line;
    double gap;
    unsigned leaves;
} gap_search;

INLINE walk_step take_gap(void *self, target from, const measured_leaf *m, wide *reach) {
    (void)from;
    gap_search *own = self;
    const double *stray = own->line->stray + slot_of(m, 0);
    const double scale = m->tree->frame.scale;
    wide gap = wide_splat(++own->leaves > MAX_NEAR_LEAVES ? 0 : own->gap);
    UNROLLED_BY_4
    for (unsigned i = 0; i < LEAF_SIZE; i += LANES) {
        const wide to_piece =
            wide_sqrt(wide_max(m->lower[i / LANES], wide_splat(0))) - wide_load(stray + i) * scale;
        gap = wide_select(mask_of_bits(m->kept >> i), wide_min(gap, to_piece), gap);
    }
    own->gap = wide_lane(wide_least(gap), 0);
    *reach = wide_splat(square_bound(own->gap));
    return own->gap > 0 ? GO_ON : STOP;
}

/* Returns a lower bound on the distance from p to the pieces in two ranges, or `most` if that is less. */
static double gap_from(const curve *line, segdist_point p, slot_range first, slot_range second, double most) {
    const tree *t = &line->chords.tree;
    path_part part;
    gap_search own = {line, most * t->frame.scale, 0};
    search_from_point(
        t, 1, p, most,
        filter_of_part(&part, &line->chords, &(path_filter){.has_heading = false}, first, second),
        (collector){&own, take_gap, NEAREST_FIRST, false, NULL});
    return own.gap / t->frame.scale;
}

static uint32_t capped(uint32_t x, uint32_t limit) { return x < limit ? x : limit; }

static double clearance_of(const curve *line, uint32_t blocks, uint32_t number) {
    const slot_range own = block_at(line, number);
    const bool closed = line->chords.closed;
    double curvature = 0;
    const uint32_t after =
        extend_run(line, blocks, number, true,
                   capped(closed ? (blocks - 1) / 2 : blocks - 1 - number, MAX_RUN_BLOCKS), &curvature);
    const uint32_t before =
        extend_run(line, blocks, number, false, capped(closed ? blocks - 1 - after : number, MAX_RUN_BLOCKS),
                   &curvature);
    if (length_of(line, own) * curvature > MOST_TURN)
        return 0;
    const double radius = 1 / greater(curvature, 0x1p-400);
    if (before + 1 + after == blocks)
        return radius * SAFE_SHARE;

    /* The gap is measured from the knot in the middle of the block, and every point of the block is within
     * `reach` of that knot. Limiting the search to reach + 2 radius also limits the clearance to the
     * radius. */
    const uint32_t first = block_at(line, (number + blocks - before) % blocks).first;
    const uint32_t end = block_at(line, (number + after) % blocks).end;
    const uint32_t middle = (own.first + own.end) / 2;
    const double reach = greater(length_of(line, (slot_range){own.first, middle}),
                                 length_of(line, (slot_range){middle, own.end}));
    const bool wraps = end <= first;
    const double gap =
        gap_from(line, line->pieces[middle].a, (slot_range){end, wraps ? first : piece_count(line)},
                 (slot_range){0, wraps ? 0 : first}, reach + 2 * lesser(radius, line->chords.length));
    return (gap - reach) / 2 * SAFE_SHARE;
}

void WIDE(bound_clearance)(curve *line) {
    const uint32_t blocks = blocks_for(piece_count(line));
    for (uint32_t number = 0; number < blocks; number++)
        line->clearance[number] = clearance_of(line, blocks, number);
}
