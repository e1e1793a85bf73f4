/* The set of the index's lines that one query of a join has already matched. It is a hash table with linear
 * probing. Each entry names its query, so the next query finds the table empty without clearing it. */
#ifndef SEGDIST_INDEX_LINE_SET_H
#define SEGDIST_INDEX_LINE_SET_H

#include <stdbool.h>
#include <string.h>

#include "platform/compiler.h"

typedef struct line_entry {
    int32_t query, line;
} line_entry;

typedef struct line_set {
    line_entry *entries;
    size_t size; /* It holds up to half as many lines, which keeps the probes short. */
} line_set;

/* Every entry gets the query -1, which is no query's number. */
INLINE line_set empty_line_set(line_entry *entries, size_t size) {
    memset(entries, 0xff, size * sizeof *entries);
    return (line_set){entries, size};
}

/* Returns the line's entry if it is in the set, and otherwise the free one where it belongs. Multiplying by
 * the golden ratio spreads consecutive numbers evenly. */
INLINE line_entry *entry_for(const line_set *set, int32_t query, int32_t line) {
    const uint32_t hash = (uint32_t)line * 0x9e3779b9U;
    size_t i = (size_t)((uint64_t)hash * set->size >> 32);
    while (set->entries[i].query == query && set->entries[i].line != line)
        i = (i + 1) % set->size;
    return &set->entries[i];
}

#endif
