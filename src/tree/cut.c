/* Finds where to divide a node's children, as an R*-tree does. It sorts their boxes by their centres along
 * each axis, and tries every position in each order. A cut at the median would cross some boxes, and the two
 * halves would overlap. Insertions there would then go to either, and spread that overlap down to the leaves.
 */
#include "tree/cut.h"

/* A cut that is k boxes from even counts as dearer by this times k squared. That decides among cuts that
 * cross nothing, and is far less than the cost of crossing a box. */
#define UNEVEN_SHARE 0x1p-9

static void sort_along(const box *boxes, unsigned count, int axis, uint8_t *order) {
    double keys[MOST_CUT];
    for (unsigned i = 0; i < count; i++)
        keys[i] = axis == 0 ? boxes[i].low.x + boxes[i].high.x : boxes[i].low.y + boxes[i].high.y;
    for (unsigned i = 0; i < count; i++) {
        /* The rank is the box's position in sorted order, with ties in stored order. */
        unsigned rank = 0;
        for (unsigned j = 0; j < i; j++)
            rank += keys[j] <= keys[i];
        for (unsigned j = i + 1; j < count; j++)
            rank += keys[j] < keys[i];
        order[rank] = (uint8_t)i;
    }
}

box_cut segdist__best_cut(const box *boxes, unsigned count, double reach) {
    const unsigned fewest = count > FANOUT + LEAST_CHILDREN ? count - FANOUT : LEAST_CHILDREN;
    box_cut best = {0};
    double least = UNBOUNDED;
    for (int axis = 0; axis < 2; axis++) {
        box_cut tried = {0};
        sort_along(boxes, count, axis, tried.order);
        double upper_costs[MOST_CUT] = {0};
        box side = boxes[tried.order[count - 1]];
        for (unsigned k = count; k-- > fewest;) {
            side = union_of(side, boxes[tried.order[k]]);
            upper_costs[k] = cost_of_box(side, reach);
        }
        side = boxes[tried.order[0]];
        for (tried.middle = 1; tried.middle + fewest <= count; tried.middle++) {
            side = union_of(side, boxes[tried.order[tried.middle - 1]]);
            tried.cost = cost_of_box(side, reach) + upper_costs[tried.middle];
            const double uneven = tried.middle - count / 2.0;
            const double judged = tried.cost * (1 + UNEVEN_SHARE * uneven * uneven);
            if (tried.middle >= fewest && judged < least) {
                best = tried;
                least = judged;
            }
        }
    }
    return best;
}
