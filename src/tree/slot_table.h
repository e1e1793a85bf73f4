/* The table that finds a segment's slot from its number, in an editable tree.
 *
 * It is a hash table with chains, kept by linear hashing: it has as many buckets as segments, so that adding
 * a segment splits one bucket in two, and removing one merges two. It is never rehashed as a whole. Record i
 * of its pool holds both the head of bucket i and entry i, which are otherwise unrelated. */
#ifndef SEGDIST_TREE_SLOT_TABLE_H
#define SEGDIST_TREE_SLOT_TABLE_H

#include "tree/pool.h"
#include "tree/tree.h"

#define NO_ENTRY UINT32_MAX

enum { TABLE_PAGE_BITS = 11 }; /* That makes pages of 32 KiB. */

typedef struct table_record {
    uint32_t head; /* The first entry in this bucket. */
    int32_t segment;
    uint32_t slot;
    uint32_t next; /* The entry after this one in its own bucket. */
} table_record;

typedef struct slot_table {
    pool records;
    uint32_t count;
} slot_table;

#define EMPTY_TABLE                                                                                          \
    ((slot_table){.records = {.record_size = sizeof(table_record), .page_bits = TABLE_PAGE_BITS}})

INLINE table_record *table_record_of(const slot_table *table, uint32_t i) {
    return (table_record *)table->records.current.pages[i >> TABLE_PAGE_BITS] + i % (1U << TABLE_PAGE_BITS);
}

/* Returns bits that look random. */
INLINE uint32_t scrambled(uint64_t x) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    const uint64_t mixed = x * golden_ratio;
    return (uint32_t)((mixed ^ mixed >> 29) * golden_ratio >> 32);
}

/* Runs of 64 consecutive numbers get consecutive hashes. The segments of a leaf mostly have such numbers, and
 * an edit also looks up its neighbours, so they share cache lines. */
INLINE uint32_t hash_of_number(int32_t segment) {
    return scrambled((uint32_t)segment / 64) + (uint32_t)segment % 64;
}

/* Returns the record that heads a segment's bucket, in a table that is not empty. The last bits of the hash
 * choose it, with one bit fewer if that bucket does not exist yet. */
INLINE table_record *bucket_of(const slot_table *table, int32_t segment) {
    const uint32_t top = 1U << highest_bit(table->count);
    const uint32_t bucket = hash_of_number(segment) & (2 * top - 1);
    return table_record_of(table, bucket < table->count ? bucket : bucket - top);
}

/* Returns a segment's entry, or NULL if it has none. */
INLINE table_record *entry_of(const slot_table *table, int32_t segment) {
    for (uint32_t i = table->count > 0 ? bucket_of(table, segment)->head : NO_ENTRY; i != NO_ENTRY;) {
        table_record *entry = table_record_of(table, i);
        COUNT(edited, 1);
        if (entry->segment == segment)
            return entry;
        i = entry->next;
    }
    return NULL;
}

/* Adds an entry for a segment that has none, and returns it. The pool must have room. */
table_record *segdist__table_add(slot_table *table, int32_t segment);

/* Removes the entry of a segment that has one. */
void segdist__table_remove(slot_table *table, int32_t segment);

/* Enters all the segments of a packed tree into an empty table. The pool must have room. */
void segdist__table_fill(slot_table *table, const tree *packed);

/* Notes that the segments in the given slots of a leaf are now there. All must have entries. */
void segdist__table_note(const slot_table *table, const leaf *l, uint32_t number, unsigned slots);

#endif
