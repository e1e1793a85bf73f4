/* Reading the caller's segdist_search. */
#ifndef SEGDIST_API_READ_SEARCH_H
#define SEGDIST_API_READ_SEARCH_H

#include <segdist/index.h>

#include "platform/compiler.h"
#include "platform/options.h"

/* Copies the caller's search, which may be NULL or from another release. Returns false if it is malformed,
 * or has a flag outside `allowed`. */
INLINE bool read_search(const segdist_search *given, uint32_t allowed, segdist_search *known) {
    const size_t first_release_size = offsetof(segdist_search, context) + sizeof(void *);
    *known = (segdist_search)SEGDIST_SEARCH_INIT;
    if (!given)
        return true;
    if (LIKELY(given->struct_size == sizeof *known))
        *known = *given;
    else if (!segdist__read_sized(given, first_release_size, known, sizeof *known))
        return false;
    return !(known->flags & ~allowed);
}

#endif
