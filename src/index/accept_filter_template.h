/* Turns the caller's `accept` callback into the filter of a search. */
#ifndef SEGDIST_INDEX_ACCEPT_FILTER_TEMPLATE_H
#define SEGDIST_INDEX_ACCEPT_FILTER_TEMPLATE_H

#include "index/kernels.h"
#include "search/walk/query_template.h"

/* The search must have an `accept`. */
INLINE bool is_accepted(const element_search *asked, int32_t segment, int32_t line) {
    return asked->search->accept(asked->search->context, asked->position, segment, line) != 0;
}

/* The copies stay in registers across the calls. A whole leaf is asked about in a loop of fixed length, whose
 * end is never mispredicted. */
OUT_OF_LINE unsigned accepted_slots(const void *self, const leaf *l, unsigned slots) {
    const element_search *given = self;
    const segdist_search copy = *given->search;
    const element_search asked = {&copy, given->position};
    unsigned accepted = 0;
    if (slots == UINT16_MAX) {
        int32_t answers[LEAF_SIZE], any = 0;
        UNROLLED
        for (unsigned i = 0; i < LEAF_SIZE; i++) {
            answers[i] = copy.accept(copy.context, asked.position, l->segment[i], l->line[i]);
            any |= answers[i];
        }
        for (unsigned i = 0; i < LEAF_SIZE && any != 0; i++)
            accepted |= (unsigned)(answers[i] != 0) << i;
        return accepted;
    }
    FOR_EACH_BIT (i, slots)
        accepted |= (unsigned)is_accepted(&asked, l->segment[i], l->line[i]) << i;
    return accepted;
}

INLINE filter accept_filter(const element_search *asked) {
    return (filter){.self = asked, .accepts = asked->search->accept ? accepted_slots : NULL};
}

#endif
