/* Surveys an editable tree every so many edits, from a small sample of its leaves.
 *
 * The sketch measures from a typical point of the map, in units of a typical leaf. If the map moves far away,
 * or its leaves change their size manyfold, the sketch gets a new frame and is drawn again, a few leaves with
 * each edit. Searches walk in doubles until that is done. The tree's own frame is only judged here, since a
 * change to it needs a new tree. A sample can mislead, so nothing dear is done until several surveys in a row
 * agree. */
#include "tree/survey.h"

#include "tree/sketch.h"

enum {
    SAMPLES = 15,
    QUARTILE = SAMPLES / 4,
    /* A survey costs about as much as five edits. It comes after a quarter of the count in edits, within
     * these limits. */
    LEAST_INTERVAL = 32,
    MOST_INTERVAL = 512,
    AGREEING_SURVEYS = 4,
    /* Drawing this many leaves, and an eighth as many nodes, about doubles the time of an edit. */
    DRAWN_AN_EDIT = 16
};

/* The sketch is outdated if three quarters of the leaves are this many times larger or smaller than its unit.
 * The margin round a box is then still under a hundredth of a small leaf. */
#define OUTDATED_SCALE 32.0

/* It is also outdated if as many are this many typical leaves from its origin, which is an eighth of what it
 * serves, and most are that near to a typical point. */
#define OUTDATED_DISTANCE 0x1p16

typedef struct sampler {
    const editable *e;
    uint32_t seed;
} sampler;

static const leaf_record *sampled_leaf(const sampler *from, uint32_t position) {
    const uint64_t share = scrambled((uint64_t)from->seed << 32 | position);
    COUNT(edited, 1);
    return leaf_record_of(&from->e->tree, (uint32_t)(share * from->e->leaf_count >> 32));
}

/* Any slot will do, since a spare one repeats a segment. */
static segment_ends sampled_segment(const void *from, uint32_t position) {
    return leaf_segment(&sampled_leaf(from, position)->leaf, position % LEAF_SIZE);
}

typedef struct survey {
    double sides[SAMPLES]; /* The longer sides of the leaves' boxes, sorted, in the caller's units. */
    segdist_point points[SAMPLES];
    segdist_point middle; /* The median of the points, coordinate by coordinate. */
} survey;

static survey take_survey(const sampler *from) {
    const tree *t = &from->e->tree;
    survey taken = {0};
    double x[SAMPLES] = {0}, y[SAMPLES] = {0};
    for (uint32_t i = 0; i < SAMPLES; i++) {
        const leaf_record *record = sampled_leaf(from, i);
        taken.points[i] = leaf_segment(&record->leaf, 0).a;
        insert_sorted(taken.sides, i, longer_side(tree_box(t, 0, record->place)) / t->frame.scale);
        insert_sorted(x, i, taken.points[i].x);
        insert_sorted(y, i, taken.points[i].y);
    }
    taken.middle = (segdist_point){x[SAMPLES / 2], y[SAMPLES / 2]};
    return taken;
}

/* A tree that has a frame shares its origin with its sketch. */
static tree_frame sketch_frame_for(const tree *t, const survey *taken) {
    return (tree_frame){is_plain(&t->frame) ? taken->middle : t->frame.origin, t->frame.axis,
                        float_scale_for(t->leaf_side)};
}

static unsigned count_near(const survey *taken, segdist_point origin, double distance) {
    unsigned count = 0;
    for (unsigned i = 0; i < SAMPLES; i++)
        count += longer_side(box_with((box){origin, origin}, taken->points[i])) <= distance;
    return count;
}

static bool sketch_is_outdated(const tree *t, const survey *taken, const tree_frame *better) {
    if (t->leaf_side < TINY_SIDE)
        return false;
    const tree_frame *frame = &t->sketch.frame;
    const double distance = t->leaf_side * OUTDATED_DISTANCE;
    return taken->sides[QUARTILE] * frame->scale > OUTDATED_SCALE ||
           taken->sides[SAMPLES - 1 - QUARTILE] * frame->scale < 1 / OUTDATED_SCALE ||
           (count_near(taken, frame->origin, distance) <= QUARTILE &&
            count_near(taken, better->origin, distance) > SAMPLES / 2);
}

static void begin_drawing(editable *e, const tree_frame *frame) {
    e->tree.sketch.frame = *frame;
    e->tree.float_scale = frame->scale;
    e->undrawn_leaves = e->leaf_count;
    e->undrawn_nodes = e->node_count;
}

/* Draws from the highest numbers down. A record that is renumbered moves down too, so none escapes. */
static void draw_some(editable *e, uint32_t leaves, uint32_t nodes) {
    const tree *t = &e->tree;
    e->undrawn_leaves = e->undrawn_leaves < e->leaf_count ? e->undrawn_leaves : e->leaf_count;
    e->undrawn_nodes = e->undrawn_nodes < e->node_count ? e->undrawn_nodes : e->node_count;
    for (; leaves > 0 && e->undrawn_leaves > 0; leaves--) {
        leaf_record *record = leaf_record_of(t, --e->undrawn_leaves);
        segdist__sketch_leaf(t, record, tree_box(t, 0, record->place));
        COUNT(edited, LEAF_SIZE);
    }
    for (; nodes > 0 && e->undrawn_nodes > 0; nodes--) {
        segdist__sketch_node(t, node_record_of(t, --e->undrawn_nodes));
        COUNT(edited, FANOUT);
    }
    segdist__editable_measure(e);
}

void segdist__survey_and_draw(editable *e) {
    if (e->leaf_count == 0)
        return;
    const survey taken = take_survey(&(sampler){e, 0});
    e->tree.leaf_side = taken.sides[SAMPLES / 2];
    const tree_frame frame = sketch_frame_for(&e->tree, &taken);
    begin_drawing(e, &frame);
    draw_some(e, e->leaf_count, e->node_count);
}

/* A sketch that one edit can draw is not worth waiting for agreement. */
static void survey_sketch(editable *e, surveyor *s, const sampler *from) {
    tree *t = &e->tree;
    const survey taken = take_survey(from);
    t->leaf_side = taken.sides[SAMPLES / 2];
    const tree_frame better = sketch_frame_for(t, &taken);
    s->against_sketch = sketch_is_outdated(t, &taken, &better) ? s->against_sketch + 1 : 0;
    if (s->against_sketch >= (e->leaf_count <= DRAWN_AN_EDIT ? 1 : AGREEING_SURVEYS)) {
        s->against_sketch = 0;
        begin_drawing(e, &better);
    }
    segdist__editable_measure(e);
}

/* A map that is one point gains nothing by being magnified. */
static bool tree_frame_is_outdated(const editable *e, const sampler *from, tree_frame *better) {
    const tree *t = &e->tree;
    const double side = longer_side(e->around);
    if (side > 0 && side < TINY_SIDE && e->leaf_count > MAX_SCANNED_LEAVES) {
        *better =
            (tree_frame){sampled_segment(from, 0).a, t->frame.axis, magnification_for(side / t->frame.scale)};
        return true;
    }
    if (t->frame.scale == 1)
        return segdist__frame_is_outdated(&t->frame, sampled_segment, from, e->slots.count, better);
    *better = unmagnified(&t->frame);
    return side / t->frame.scale > TINY_SIDE * OUTDATED_SCALE;
}

bool segdist__survey_step(editable *e, surveyor *s, tree_frame *better) {
    if (s->edits_left > 0) {
        s->edits_left--;
    } else if (e->leaf_count > 0) {
        const sampler from = {e, ++s->surveys};
        s->edits_left = (uint32_t)clamped(e->slots.count / 4.0, LEAST_INTERVAL, MOST_INTERVAL);
        survey_sketch(e, s, &from);
        s->against_frame = tree_frame_is_outdated(e, &from, better) ? s->against_frame + 1 : 0;
    }
    if (!is_drawn(e))
        draw_some(e, DRAWN_AN_EDIT, DRAWN_AN_EDIT / 8);
    if (s->against_frame < AGREEING_SURVEYS)
        return false;
    s->against_frame = 0;
    return true;
}
