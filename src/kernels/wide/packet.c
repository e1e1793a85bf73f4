/* The search of a packet: walks steered by one of its points, each for the group of points near that one. */
#include "kernels/packet.h"

/* Who shares a walk. The first leaf that it reaches shows the scale of the tree there: the square of its
 * diagonal, plus a share of its squared distance, since far points see the same things from wider apart.
 * Points more than five diagonals from the centre would drag the walk over the ground between, and wait for
 * another. If few are within one, the packet is too sparse to gain, and the centre's half of it searches
 * singly. */
#define GROUP_SCALE 25.0
#define DISTANCE_SHARE 0.25
enum { MIN_CLOSE_POINTS = 6, HALF_PACKET = PACKET_SIZE / 2 };

typedef struct packet_search {
    wide_point centre;
    wide reach[PACKET_VECTORS];  /* that of each standing, but -INFINITY outside the group */
    wide apart[PACKET_VECTORS];  /* each point's distance from the centre */
    wide extent[PACKET_VECTORS]; /* how far from the centre a box can be and still matter to it */
    packet *packet;
    const tree *tree;
    scope in;
    uint32_t waiting, group; /* a bit a point; the group is 0 until the walk's first leaf */
    uint32_t interested;     /* a bit for each vector that the admitted box is within reach of */
    bool sparse;
} packet_search;

INLINE wide keys_from_centre(const void *context, wide_box boxes, place at) {
    const packet_search *search = context;
    return keys_in_scope(search->in, search->centre, boxes, at);
}

INLINE void update_extent(packet_search *search, unsigned v) {
    wide reach = search->reach[v], zero = wide_splat(0);
    search->extent[v] =
        wide_select(wide_less(reach, zero), zero, wide_sqrt(wide_abs(reach)) + search->apart[v]);
}

INLINE void form_group(packet_search *search, wide near_squared, wide close_squared) {
    uint32_t close = 0;
    const packet *q = search->packet;
    search->interested = 0;
    for (unsigned v = 0; v < q->vector_count; v++) {
        wide_point offset = point_minus(q->vectors[v].p, search->centre);
        wide square = point_dot(offset, offset);
        wide_mask members = mask_of_bits(search->waiting >> (v * LANES)) & wide_at_most(square, near_squared);
        search->apart[v] = wide_sqrt(square);
        search->reach[v] = wide_select(members, q->vectors[v].reach, wide_splat(-UNBOUNDED));
        search->extent[v] = wide_splat(0);
        search->group |= mask_bits(members) << (v * LANES);
        search->interested |= (uint32_t)mask_any(members) << v;
        close |= mask_bits(wide_at_most(square, close_squared)) << (v * LANES);
    }
    search->sparse = !search->in.narrow && search->tree->height > 0 &&
                     __builtin_popcount(close & search->waiting) < MIN_CLOSE_POINTS;
}

INLINE bool admits_for_group(void *context, place at) {
    packet_search *search = context;
    const packet *q = search->packet;
    wide_box box = place_box_splat(search->tree, at);
    if (search->group == 0) {
        if (at.level == 0) {
            wide size = padded_square(point_minus(box.high, box.low)),
                 away = box_square_to(box, search->centre);
            form_group(search, GROUP_SCALE * size + DISTANCE_SHARE * away, size + DISTANCE_SHARE * away);
        }
        return true;
    }
    uint32_t interested = 0;
    for (unsigned v = 0; v < q->vector_count; v++)
        interested |= (uint32_t)mask_any(wide_at_most(box_square_to(box, q->vectors[v].p), search->reach[v]))
                      << v;
    search->interested = interested;
    return interested != 0;
}

/* A sum of votes holds their number above the slot. Read as doubles, such sums are normal and in order. */
#define ONE_VOTE (UINT64_C(1) << 56)

/* A leaf's segments by field, to be broadcast one at a time. Those that are not kept are moved to NOWHERE. */
typedef struct outline {
    double ax[LEAF_SIZE], ay[LEAF_SIZE], dx[LEAF_SIZE], dy[LEAF_SIZE];
    double step_x[LEAF_SIZE], step_y[LEAF_SIZE]; /* d / |d|^2 */
    double fold[LEAF_SIZE];
    uint64_t vote[LEAF_SIZE]; /* ONE_VOTE + the slot */
    wide slack;               /* that of the longest */
    unsigned kept;
    uint32_t first_slot;
} outline;

INLINE void outline_leaf(const packet_search *search, uint32_t leaf_number, outline *o) {
    const leaf *l = &search->tree->leaves[leaf_number];
    o->first_slot = leaf_number * LEAF_SIZE;
    const leaf_bits bits = leaf_in_scope(search->in, search->tree, leaf_number);
    o->kept = bits.kept;
    wide longest = wide_splat(0);
    UNROLLED
    for (unsigned i = 0; i < LEAF_SIZE; i += LANES) {
        wide_ends s = leaf_ends(l, i);
        wide_point d = point_minus(s.b, s.a);
        wide square = padded_square(d),
             inverse = wide_select(mask_of_bits(o->kept >> i), wide_rough_quotient(wide_splat(1), square),
                                   wide_splat(0));
        wide_store(o->ax + i, wide_select(mask_of_bits(o->kept >> i), s.a.x, wide_splat(NOWHERE)));
        wide_store(o->ay + i, s.a.y);
        wide_store(o->dx + i, d.x), wide_store(o->dy + i, d.y);
        wide_store(o->step_x + i, d.x * inverse), wide_store(o->step_y + i, d.y * inverse);
        wide_store(o->fold + i, fold_of(bits.joined >> i));
        wide_bits vote = LANE_NUMBERS + (ONE_VOTE + o->first_slot + i);
        memcpy(o->vote + i, &vote, sizeof vote);
        longest = wide_max(longest, square);
    }
    o->slack = slack_for(wide_greatest(longest));
}

/* The way through a leaf when estimates overlap: every contender meets the winner so far. */
OUT_OF_LINE void settle_leaf(const tree *t, const outline *o, standing *s, wide *reach) {
    wide lower[LEAF_SIZE];
    unsigned contenders = 0;
    FOR_EACH_BIT (i, o->kept) {
        interval square =
            estimate_folded(s->p, ends_splat(tree_segment(t, o->first_slot + i)), wide_splat(o->fold[i]));
        lower[i] = square.lower;
        *reach = wide_min(*reach, square.upper);
        contenders |= (unsigned)mask_any(wide_at_most(square.lower, *reach)) << i;
    }
    candidate best = gather_candidates(t, &s->slot, s->lower);
    FOR_EACH_BIT (i, contenders)
        challenge(&best, candidate_at(t, o->first_slot + i, lower[i]), s->p, *reach);
    s->slot = best.slot, s->lower = best.lower;
}

/* Each segment within reach of a point votes for itself. Nearly always there is at most one. */
INLINE void scan_leaf(const tree *t, const outline *o, standing *s, wide *reach) {
    wide estimates[LEAF_SIZE], least[2];
    UNROLLED
    for (unsigned i = 0; i < LEAF_SIZE; i++) {
        wide_point w = {s->p.x - o->ax[i], s->p.y - o->ay[i]},
                   d = {wide_splat(o->dx[i]), wide_splat(o->dy[i])};
        wide along = wide_mul_add(w.x, wide_splat(o->step_x[i]), w.y * o->step_y[i]);
        estimates[i] = residual_square(w, d, along, wide_splat(o->fold[i]));
        least[i % 2] = i < 2 ? estimates[i] : wide_min(least[i % 2], estimates[i]);
    }
    interval nearest = interval_around(wide_min(least[0], least[1]), o->slack);
    *reach = wide_min(*reach, nearest.upper);
    wide_mask wins = wide_at_most(nearest.lower, *reach);
    const wide greatest_contender = (*reach + o->slack) * (1 + 2 * ESTIMATE_DOUBT);
    wide_bits votes = bits_splat(0);
    UNROLLED
    for (unsigned i = 0; i < LEAF_SIZE; i++)
        votes = bits_add_where(wide_at_most(estimates[i], greatest_contender), votes, bits_splat(o->vote[i]));
    wide_mask several = wide_at_most(wide_of_bits(bits_splat(2 * ONE_VOTE)), wide_of_bits(votes));
    if (UNLIKELY(mask_any(wins & (several | wide_at_most(s->lower, *reach))))) {
        settle_leaf(t, o, s, reach);
        return;
    }
    s->slot = bits_select(wins, votes - ONE_VOTE, s->slot);
    s->lower = wide_select(wins, nearest.lower, s->lower);
}

INLINE wide visit_for_group(void *context, uint32_t leaf_number) {
    packet_search *search = context;
    packet *q = search->packet;
    if (search->group == 0) /* a tree without boxes */
        form_group(search, wide_splat(UNBOUNDED), wide_splat(UNBOUNDED));
    if (search->sparse) /* nothing is within this reach, so the walk ends */
        return wide_splat(0);
    outline o;
    outline_leaf(search, leaf_number, &o);
    FOR_EACH_BIT (v, search->interested) {
        FROM_MEMORY(o);
        scan_leaf(search->tree, &o, &q->vectors[v], &search->reach[v]);
        if (search->tree->height > 0)
            update_extent(search, v);
    }
    wide extent = wide_splat(0);
    for (unsigned v = 0; v < q->vector_count; v++)
        extent = wide_max(extent, search->extent[v]);
    extent = wide_greatest(extent);
    return extent * extent * (1 + ESTIMATE_DOUBT);
}

/* A waiting point from the middle of those that wait. */
INLINE unsigned middle_of(uint32_t waiting) {
    int middle = (__builtin_ctz(waiting) + 31 - __builtin_clz(waiting)) / 2;
    return (unsigned)(middle + __builtin_ctz(waiting >> middle));
}

static void search_alone(packet *q, const tree *t, uint32_t points) {
    FOR_EACH_BIT (i, points) {
        standing *s = &q->vectors[i / LANES];
        uint32_t slot = WIDE(nearest_slot)(t, point_in(q, i), wide_lane(s->reach, i % LANES));
        wide_mask found = mask_of_bits((unsigned)(slot != NO_SLOT) << i % LANES);
        s->slot = bits_select(found, bits_splat(slot), s->slot);
        s->lower = wide_select(found, wide_splat(0), s->lower);
    }
}

void WIDE(search_packet)(packet *q, const tree *t, const scope *in) {
    const walker how = {.keys = keys_from_centre, .admits = admits_for_group, .visit = visit_for_group};
    packet_search search;
    search.packet = q, search.tree = t, search.in = *in;
    for (search.waiting = in->range.first < in->range.end ? q->valid : 0; search.waiting != 0;
         search.waiting &= ~search.group) {
        unsigned middle = middle_of(search.waiting);
        search.centre = point_splat(point_in(q, middle));
        search.group = 0;
        search.sparse = false;
        walk(t, how, &search, MAX_REACH_SQUARED);
        if (search.sparse) {
            search.group = search.waiting & (((1U << HALF_PACKET) - 1) << (middle & HALF_PACKET));
            search_alone(q, t, search.group);
            continue;
        }
        for (unsigned v = 0; v < q->vector_count; v++) {
            wide_mask members = mask_of_bits(search.group >> (v * LANES));
            /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): the walk met a leaf, which set the reach */
            q->vectors[v].reach = wide_select(members, search.reach[v], q->vectors[v].reach);
        }
    }
}
