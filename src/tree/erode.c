/* A node that is split while the tree is small has a ragged border with its sibling, as wide as a leaf then
 * is. Later segments fill that band from both sides, and every search there enters both nodes. No cut of
 * whole children can mend this.
 *
 * So after each split of a leaf, a segment that lies on a side of a node's box is inserted again. The box
 * shrinks without it, and it goes to the sibling if that holds it. In the `edits` benchmark's histories of
 * growth, this saves a search a fifth of its leaves and a tenth of its nodes, and adds about a fifth to an
 * edit. */
#include "tree/erode.h"

#include "tree/edit.h"

/* Returns how far a box reaches left, down, right or up, for a side from 0 to 3. */
static double reach_of_side(box b, unsigned side) {
    const double reaches[] = {-b.low.x, -b.low.y, b.high.x, b.high.y};
    return reaches[side];
}

static uint32_t outermost_child(const node_record *parent, unsigned side) {
    unsigned best = lowest_bit(parent->present);
    FOR_EACH_BIT (i, parent->present)
        if (reach_of_side(child_box(&parent->boxes, i), side) >
            reach_of_side(child_box(&parent->boxes, best), side))
            best = i;
    COUNT(edited, FANOUT);
    return parent->children[best];
}

static uint32_t outermost_slot(const tree *t, uint32_t number, unsigned side) {
    const leaf_record *record = fetch_record(t, number);
    unsigned best = 0;
    double most = -UNBOUNDED;
    FOR_EACH_BIT (i, record->flags.held) {
        const segment_ends s = ends_in_frame(t, leaf_segment(&record->leaf, i));
        const double reach = reach_of_side(box_with((box){s.a, s.a}, s.b), side);
        best = reach > most ? i : best;
        most = greater(reach, most);
    }
    COUNT(edited, LEAF_SIZE);
    return number * LEAF_SIZE + best;
}

/* The node is above a random leaf, on a random level between 0 and the root's. Eroding level 0 as well did
 * worse, since it leaves fewer turns for the levels whose overlaps cost most. */
void segdist__erode(editable *e) {
    const tree *t = &e->tree;
    if (e->splits == 0)
        return;
    e->splits--;
    if (t->height < 3 || !segdist__editable_has_room(e, e->slots.count))
        return;
    if (!can_grow(e)) /* coverage: never true */
        return;       /* coverage: never run */
    const uint32_t choice = scrambled(++e->erosions);
    const unsigned side = choice % 4;
    const unsigned level = 1 + choice / 4 % (t->height - 2);
    uint32_t number = leaf_record_of(t, scrambled(choice) % e->leaf_count)->place / FANOUT;
    for (unsigned below = 0; below < level; below++)
        number = node_record_of(t, number)->place / FANOUT;
    for (unsigned above = level + 1; above > 0; above--)
        number = outermost_child(node_record_of(t, number), side);
    segdist__tree_reinsert(e, outermost_slot(t, number, side));
}
