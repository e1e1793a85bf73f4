/* Adds and removes the entries of a slot table, a bucket at a time. */
#include "tree/slot_table.h"

static void link_entry(const slot_table *table, uint32_t i) {
    table_record *entry = table_record_of(table, i);
    table_record *bucket = bucket_of(table, entry->segment);
    entry->next = bucket->head;
    bucket->head = i;
}

/* Empties a bucket into those that its entries belong in, now that the count has changed. */
static void rehash_bucket(const slot_table *table, uint32_t bucket) {
    uint32_t i = table_record_of(table, bucket)->head;
    table_record_of(table, bucket)->head = NO_ENTRY;
    while (i != NO_ENTRY) {
        const uint32_t next = table_record_of(table, i)->next;
        COUNT(edited, 1);
        link_entry(table, i);
        i = next;
    }
}

/* Returns the head or the `next` that leads to a segment's entry. */
static uint32_t *link_to(const slot_table *table, int32_t segment) {
    uint32_t *link = &bucket_of(table, segment)->head;
    while (table_record_of(table, *link)->segment != segment) {
        COUNT(edited, 1);
        link = &table_record_of(table, *link)->next;
    }
    return link;
}

table_record *segdist__table_add(slot_table *table, int32_t segment) {
    const uint32_t last = table->count++;
    ASSERT(last < table->records.capacity);
    *table_record_of(table, last) = (table_record){NO_ENTRY, segment, NO_SLOT, NO_ENTRY};
    /* The new bucket takes its entries from the one whose number lacks only its highest bit. */
    if (last > 0)
        rehash_bucket(table, last - (1U << highest_bit(last)));
    link_entry(table, last);
    return table_record_of(table, last);
}

/* The last entry moves into the hole, and the last bucket is merged, so that the last record falls free. */
void segdist__table_remove(slot_table *table, int32_t segment) {
    uint32_t *link = link_to(table, segment);
    const uint32_t hole = *link;
    table_record *entry = table_record_of(table, hole);
    const table_record *last = table_record_of(table, table->count - 1);
    *link = entry->next;
    if (entry != last) {
        *link_to(table, last->segment) = hole;
        *entry = (table_record){entry->head, last->segment, last->slot, last->next};
    }
    table->count--;
    rehash_bucket(table, table->count);
}

void segdist__table_fill(slot_table *table, const tree *packed) {
    table->count = packed->count;
    for (uint32_t slot = 0; slot < packed->count; slot++)
        *table_record_of(table, slot) =
            (table_record){NO_ENTRY, tree_segment_number(packed, slot), slot, NO_ENTRY};
    for (uint32_t slot = 0; slot < packed->count; slot++)
        link_entry(table, slot);
}

/* Each look-up misses the cache twice, at its bucket and at its entry. A pass for each lets the misses of
 * different segments overlap. */
void segdist__table_note(const slot_table *table, const leaf *l, uint32_t number, unsigned slots) {
    uint32_t heads[LEAF_SIZE];
    FOR_EACH_BIT (i, slots) {
        heads[i] = bucket_of(table, l->segment[i])->head;
        PREFETCH(table_record_of(table, heads[i]));
    }
    FOR_EACH_BIT (i, slots) {
        table_record *entry = table_record_of(table, heads[i]);
        while (entry->segment != l->segment[i]) {
            COUNT(edited, 1);
            entry = table_record_of(table, entry->next);
        }
        entry->slot = number * LEAF_SIZE + i;
    }
}
