/* Turns the caller's `accept` callback into the filter of a search in doubles. */
#ifndef SEGDIST_INDEX_ACCEPT_FILTER_TEMPLATE_H
#define SEGDIST_INDEX_ACCEPT_FILTER_TEMPLATE_H

#include "index/kernels.h"
#include "search/walk/query_template.h"

OUT_OF_LINE unsigned accepted_slots(const void *self, const leaf *l, unsigned slots) {
    const element_search *asked = self;
    unsigned accepted = 0;
    FOR_EACH_BIT (i, slots)
        accepted |= (unsigned)(asked->search->accept(asked->search->context, asked->position, l->segment[i],
                                                     l->line[i]) != 0)
                    << i;
    return accepted;
}

INLINE filter accept_filter(const element_search *asked) {
    return (filter){asked, NULL, NULL, asked->search->accept ? accepted_slots : NULL};
}

#endif
