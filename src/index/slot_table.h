/* The table that finds a segment's slot from its number, in an edited index. It is a hash table with
 * linear probing. */
#ifndef SEGDIST_INDEX_SLOT_TABLE_H
#define SEGDIST_INDEX_SLOT_TABLE_H

#include "tree/tree.h"

typedef struct slot_entry {
    int32_t segment; /* It is -1 if the entry is free. */
    uint32_t slot;
} slot_entry;

/* At least one entry must stay free, so that every probe ends. */
typedef struct slot_table {
    slot_entry *entries;
    uint32_t size;
} slot_table;

/* The entry where a probe for a segment starts. Four consecutive numbers share one, since an edit also
 * looks up its neighbours. */
INLINE uint32_t home_of(const slot_table *table, int32_t segment) {
    uint64_t mixed = ((uint32_t)segment >> 2) * UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ mixed >> 29) * UINT64_C(0x9e3779b97f4a7c15);
    return (uint32_t)((mixed >> 32) * table->size >> 32);
}

INLINE uint32_t entry_after(const slot_table *table, uint32_t i) { return i + 1 < table->size ? i + 1 : 0; }

/* The segment's entry, or the free one where it belongs, whose slot is NO_SLOT. */
INLINE slot_entry *entry_for(const slot_table *table, int32_t segment) {
    uint32_t i = home_of(table, segment);
    while (table->entries[i].segment != segment && table->entries[i].segment >= 0)
        i = entry_after(table, i);
    return &table->entries[i];
}

/* Frees an entry. Each later entry that the hole would cut off from its home is moved back into the hole. */
INLINE void free_entry(const slot_table *table, const slot_entry *entry) {
    uint32_t hole = (uint32_t)(entry - table->entries);
    for (uint32_t i = entry_after(table, hole); table->entries[i].segment >= 0; i = entry_after(table, i)) {
        const uint32_t home = home_of(table, table->entries[i].segment);
        /* The differences are unsigned, so both count backwards round the table's end. */
        if (i - home >= i - hole) {
            table->entries[hole] = table->entries[i];
            hole = i;
        }
    }
    table->entries[hole] = (slot_entry){-1, NO_SLOT};
}

#endif
