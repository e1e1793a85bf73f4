/* Edits an index. The first edit copies its packed trees into one editable tree, and later edits change that
 * in place.
 *
 * Rarely, the segments come to need another frame, as when a drawing of long parallel lines is turned. Their
 * leaves are then wrong as well as their boxes, so a successor is grown in the new frame. Each edit is made
 * in both trees, and copies a few more segments across. Searches read the old tree until the successor has
 * them all. The two then change roles, and the old one is given back a page at a time. */
#include "index/edit.h"

#include "tree/erode.h"
#include "tree/survey.h"

/* How many slots of the current tree each edit copies to a successor. It is enough to outrun any growth. */
enum { COPIED_AN_EDIT = LEAF_SIZE };

/* A second tree, with what its upkeep needs. */
typedef struct successor {
    editable growing;
    surveyor surveyor;
    uint32_t next_slot; /* Where the copying goes on. It starts over for segments that moved behind it. */
    bool is_retired;    /* The tree is no longer wanted, and is being dismantled. */
} successor;

typedef struct editor {
    editable current;
    surveyor surveyor;
    successor *successor; /* It is usually NULL. */
    uint32_t unchecked;   /* How many edits were made since the tree was last validated. */
} editor;

uint64_t segdist__editor_size(const editor *e) {
    if (!e)
        return 0;
    return sizeof *e + segdist__editable_size(&e->current) +
           (e->successor ? sizeof *e->successor + segdist__editable_size(&e->successor->growing) : 0);
}

/* Gives back a page of the successor, or at last the successor itself. */
static void dismantle_successor(editor *e, const segdist_options *options) {
    if (segdist__editable_dismantle(&e->successor->growing, options))
        return;
    segdist__release(options, e->successor, sizeof *e->successor, alignof(successor));
    e->successor = NULL;
}

void segdist__editor_release(editor *e, const segdist_options *options) {
    if (!e)
        return;
    while (e->successor)
        dismantle_successor(e, options);
    for (bool has_more = true; has_more;)
        has_more = segdist__editable_dismantle(&e->current, options);
    segdist__release(options, e, sizeof *e, alignof(editor));
}

/* Makes a tree ready for one more segment. */
static segdist_status make_room(editable *to, const segdist_options *options) {
    if (!can_grow(to))                  /* coverage: never true */
        return SEGDIST_ERROR_TOO_LARGE; /* coverage: never run */
    return segdist__editable_reserve(to, to->slots.count + 1, options) ? SEGDIST_OK : SEGDIST_ERROR_NO_MEMORY;
}

static bool try_put(editable *to, int32_t segment, int32_t line, segment_ends s,
                    const segdist_options *options) {
    if (!fits_frame(&to->tree, s) || make_room(to, options) != SEGDIST_OK)
        return false;
    segdist__tree_put(to, segment, line, s);
    return true;
}

/* Copies the segments in a range of slots, unless they are there already. */
static bool copy_slots(editable *to, const tree *from, uint32_t first, uint32_t end,
                       const segdist_options *options) {
    for (uint32_t slot = first; slot < end; slot++) {
        const int32_t segment = tree_segment_number(from, slot);
        const bool is_held = tree_flags(from, slot / LEAF_SIZE).held >> slot % LEAF_SIZE & 1;
        if (is_held && !entry_of(&to->slots, segment) &&
            !try_put(to, segment, tree_line_number(from, slot), tree_segment(from, slot), options))
            return false;
    }
    return true;
}

/* The primary tree keeps its leaves and nodes, if it has nodes, and all other segments are inserted. */
static bool copy_trees(editable *to, const segdist_index *index) {
    const segdist_options *options = &index->options;
    const tree *primary = &index->trees[PRIMARY];
    if (!segdist__editable_begin(to, &primary->frame, options) ||
        !segdist__editable_reserve(to, index->count + 1, options))
        return false;
    const bool has_nodes = primary->height > 0;
    if (has_nodes)
        segdist__editable_copy(to, primary, options);
    for (const tree *t = &index->trees[has_nodes ? DUPLICATES : PRIMARY]; t < index->trees + INDEX_TREES; t++)
        if (!copy_slots(to, t, 0, t->count, options))
            return false;
    return true;
}

/* Shows searches the current tree. Even a refused allocation may have moved its pages. */
static void publish(segdist_index *index, const editor *e) {
    index->trees[PRIMARY] = e->current.tree;
    index->count = e->current.slots.count;
}

/* Returns false, and changes nothing, if the allocator refuses. */
static bool make_editable(segdist_index *index) {
    const segdist_options *options = &index->options;
    editor *e = segdist__allocate(options, sizeof *e, alignof(editor));
    if (!e)
        return false;
    *e = (editor){0};
    if (!copy_trees(&e->current, index)) {
        segdist__editor_release(e, options);
        return false;
    }
    segdist__survey_and_draw(&e->current);
    segdist__release(options, index->trees[PRIMARY].leaves, index->block_size, CACHE_LINE);
    index->block_size = 0;
    index->trees[DUPLICATES] = (tree){.frame = PLAIN_FRAME};
    index->editor = e;
    publish(index, e);
    return true;
}

/* A successor is never needed for a right answer. If it is refused memory, it is given up until surveys ask
 * for one again. */
static void begin_successor(editor *e, const tree_frame *frame, const segdist_options *options) {
    successor *next = segdist__allocate(options, sizeof *next, alignof(successor));
    if (!next)
        return;
    *next = (successor){0};
    next->is_retired = !segdist__editable_begin(&next->growing, frame, options);
    e->successor = next;
}

static bool is_growing(const successor *next) { return next && !next->is_retired; }

/* The successor holds only segments of the current tree, so it is complete when it has as many. */
static void grow_successor(editor *e, const segdist_options *options) {
    successor *next = e->successor;
    if (next->growing.slots.count == e->current.slots.count) {
        const editable old = e->current;
        e->current = next->growing;
        e->surveyor = next->surveyor;
        next->growing = old;
        next->is_retired = true;
        return;
    }
    const uint32_t first = next->next_slot % e->current.tree.count;
    next->next_slot = first + COPIED_AN_EDIT;
    next->is_retired = !copy_slots(&next->growing, &e->current.tree, first, next->next_slot, options);
    tree_frame unused;
    (void)segdist__survey_step(&next->growing, &next->surveyor, &unused);
}

#if defined(SEGDIST_INTERNAL_CHECKS)
/* A check reads the whole tree, so a large one is checked only now and then. */
static void check(editor *e) {
    if (e->current.slots.count >= 100 && ++e->unchecked < e->current.slots.count / 4)
        return;
    e->unchecked = 0;
    ASSERT(segdist__editable_is_valid(&e->current));
}
#else
static void check(editor *e) { (void)e; }
#endif

/* Does the upkeep that follows every edit. */
static segdist_status finish_edit(segdist_index *index, editor *e) {
    const segdist_options *options = &index->options;
    segdist__erode(&e->current);
    tree_frame better;
    const bool is_outdated = segdist__survey_step(&e->current, &e->surveyor, &better);
    if (is_growing(e->successor))
        grow_successor(e, options);
    else if (e->successor)
        dismantle_successor(e, options);
    else if (is_outdated)
        begin_successor(e, &better, options);
    segdist__editable_trim(&e->current, options);
    publish(index, e);
    check(e);
    return SEGDIST_OK;
}

segdist_status segdist__index_put(segdist_index *index, int32_t segment, int32_t line, segment_ends s) {
    if (!index->editor && !make_editable(index))
        return SEGDIST_ERROR_NO_MEMORY;
    editor *e = index->editor;
    const segdist_status status = make_room(&e->current, &index->options);
    if (status != SEGDIST_OK) {
        publish(index, e);
        return status;
    }
    if (!fits_frame(&e->current.tree, s))
        segdist__tree_unmagnify(&e->current);
    segdist__tree_put(&e->current, segment, line, s);
    if (is_growing(e->successor))
        e->successor->is_retired = !try_put(&e->successor->growing, segment, line, s, &index->options);
    return finish_edit(index, e);
}

segdist_status segdist__index_remove(segdist_index *index, int32_t segment) {
    if (!index->editor && !make_editable(index))
        return SEGDIST_ERROR_NO_MEMORY;
    editor *e = index->editor;
    if (!segdist__tree_remove(&e->current, segment))
        return SEGDIST_NO_MATCH;
    if (is_growing(e->successor))
        (void)segdist__tree_remove(&e->successor->growing, segment);
    return finish_edit(index, e);
}
