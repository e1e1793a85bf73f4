/* Packs up to 16 leaves of an editable tree again. Dealing one full leaf into two is a split. Dealing all of
 * a node's leaves into fewer merges those that removals have left sparse, and undoes the overlap that
 * insertions and moves have caused. */
#include "tree/regroup.h"

#include "tree/pack.h"

enum { MOST_ITEMS = FANOUT * LEAF_SIZE };

/* An item's `segment` is its position in its leaf, and its `line` that leaf's position in `leaves`. */
typedef struct regrouping {
    editable *e;
    uint32_t leaves[FANOUT];
    unsigned sources; /* How many of the leaves hold something. */
    unsigned groups;  /* How many will. */
    item items[MOST_ITEMS];
    uint32_t ends[FANOUT]; /* Where each group's items end. */
} regrouping;

static segment_ends ends_of_item(const void *context, uint32_t position) {
    const regrouping *r = context;
    const item *it = &r->items[position];
    return ends_in_frame(&r->e->tree,
                         leaf_segment(tree_leaf(&r->e->tree, r->leaves[it->line]), (unsigned)it->segment));
}

/* This and deal_segments are out of line so that their arrays share the stack. The table's buckets are
 * fetched while the items are sorted. */
OUT_OF_LINE void sort_items(regrouping *r) {
    const tree *t = &r->e->tree;
    item spare[MOST_ITEMS];
    uint32_t count = 0;
    for (unsigned k = 0; k < r->sources; k++) {
        const leaf_record *record = leaf_record_of(t, r->leaves[k]);
        FOR_EACH_BIT (i, record->flags.held) {
            const segment_ends s = ends_in_frame(t, leaf_segment(&record->leaf, i));
            r->items[count++] = (item){{s.a.x + s.b.x, s.a.y + s.b.y}, (int32_t)i, (int32_t)k};
            PREFETCH(bucket_of(&r->e->slots, record->leaf.segment[i]));
        }
    }
    COUNT(edited, count);
    segdist__sort_into_groups(r->items, spare, count, r->groups, r->ends, ends_of_item, r);
}

OUT_OF_LINE void deal_segments(const regrouping *r) {
    const editable *e = r->e;
    leaf before[FANOUT];
    unsigned joined[FANOUT] = {0};
    for (unsigned k = 0; k < r->sources; k++) {
        const leaf_record *record = leaf_record_of(&e->tree, r->leaves[k]);
        before[k] = record->leaf;
        joined[k] = record->flags.joined;
    }
    for (uint32_t k = 0, next = 0; k < r->groups; k++) {
        leaf_record *record = leaf_record_of(&e->tree, r->leaves[k]);
        unsigned now_joined = 0;
        unsigned count = 0;
        for (; next < r->ends[k]; next++, count++) {
            const leaf *from = &before[r->items[next].line];
            const unsigned i = (unsigned)r->items[next].segment;
            leaf_put(&record->leaf, count, leaf_segment(from, i), from->segment[i], from->line[i]);
            now_joined |= (joined[r->items[next].line] >> i & 1) << count;
        }
        record->flags = (leaf_flags){(uint16_t)((1U << count) - 1), (uint16_t)now_joined};
        segdist__fill_spare_slots(record);
        segdist__table_note(&e->slots, &record->leaf, r->leaves[k], record->flags.held);
    }
}

/* Frees the leaves that are left over, highest number first, so that none of them is renumbered. */
static void free_left_over(regrouping *r) {
    for (; r->sources > r->groups; r->sources--) {
        unsigned highest = r->groups;
        for (unsigned k = r->groups; k < r->sources; k++)
            highest = r->leaves[k] > r->leaves[highest] ? k : highest;
        segdist__free_child(r->e, 0, r->leaves[highest]);
        r->leaves[highest] = r->leaves[r->sources - 1];
    }
}

void segdist__regroup_leaves(editable *e, uint32_t number, unsigned chosen, unsigned groups) {
    const node_record *parent = node_record_of(&e->tree, number);
    regrouping r;
    r.e = e;
    r.sources = 0;
    r.groups = groups;
    FOR_EACH_BIT (i, chosen) {
        r.leaves[r.sources++] = parent->children[i];
        (void)fetch_record(&e->tree, parent->children[i]);
    }
    if (groups > r.sources) {
        r.leaves[r.sources] = segdist__new_child(e, 0);
        chosen |= 1U << lowest_bit(~parent->present);
    }
    sort_items(&r);
    deal_segments(&r);
    unsigned k = 0;
    FOR_EACH_BIT (i, chosen) {
        if (k < groups)
            (void)segdist__attach(e, 0, number * FANOUT + i, r.leaves[k++]);
        else
            segdist__detach(e, number * FANOUT + i);
    }
    /* The node holds what it did, but in a turned frame each leaf's box has a margin that depends on its
     * segments. */
    segdist__refit(e, number, MISSING_BOX, MISSING_BOX);
    free_left_over(&r);
}
