/* An `accept` that refuses a share of the segments, and others for each element of a batch. */
#ifndef TESTS_REFUSAL_H
#define TESTS_REFUSAL_H

#include <segdist/segdist.h>

typedef struct refusal {
    uint32_t flags;   /* of the search */
    uint32_t eighths; /* refused, from 0, which sets no function, to 8 */
    size_t element;   /* added to the query's position */
} refusal;

static inline int32_t accept_by_rule(void *context, size_t query, int32_t segment, int32_t line) {
    const refusal *rule = context;
    const uint32_t mixed =
        ((uint32_t)segment + 3U * (uint32_t)line + 5U * (uint32_t)(query + rule->element)) * 0x9E3779B9U;
    return mixed >> 29 >= rule->eighths ? -7 : 0; /* anything but 0 accepts */
}

static inline segdist_search search_with(const refusal *rule) {
    return (segdist_search){sizeof(segdist_search), rule->flags, rule->eighths > 0 ? accept_by_rule : NULL,
                            (void *)rule};
}

/* What a single call needs to answer as that element of a batch. */
static inline refusal refusal_for_element(const refusal *rule, size_t element) {
    return (refusal){rule->flags, rule->eighths, rule->element + element};
}

#endif
