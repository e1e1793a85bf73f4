/* The functions of shape.h and region.h that ask what a shape meets or is near. Each checks its arguments.
 * Those that take placements then give the batch's driver a job, which says when sorting the placements is
 * worth its cost. */
#include <segdist/region.h>
#include <segdist/shape.h>

#include "api/dispatch.h"
#include "api/read_search.h"
#include "batch/driver.h"
#include "shape/placement.h"

/* Without a tree, every packet boxes all the others anew. Packing boxes them once and then sorts them, so it
 * can pay only for more placements than the 32 of one packet. */
enum { MIN_PACKING_PLACEMENTS = 33 };

/* Placements are sorted only among at least this many others. With fewer, the lanes of a vector want the same
 * ones in any order. */
enum { MIN_SORTING_OTHERS = 4 };

/* Among this many others, which fill a node of leaves, each may be near only some lanes of a vector.
 * Placements must then be within half the shape's width of each other to be left unsorted. */
enum { MANY_OTHERS = 256 };

/* Consecutive placements that span no more than this many of the shape's widths are near mostly the same
 * things. They share their work as they are, so sorting them would gain little. */
enum { CLOSE_WIDTHS = 4 };

static bool read_batch(const segdist_shape *shape, const segdist_placements *at, double max_distance,
                       const segdist_search *search, segdist_contact *out, contact_batch *job) {
    job->shape = shape;
    job->max_distance = max_distance;
    job->out = out;
    return shape && is_limit(max_distance) && segdist__read_placements(at, &job->at) &&
           is_answerable(&job->at.origins, out) && read_search(search, SEGDIST_SEARCH_ANY, &job->search);
}

/* Runs a batch of placements that search an index. */
INLINE void run_placements(const segdist_index *index, const contact_batch *job, run_handler *answer,
                           void *context) {
    const tree *t = &index->trees[PRIMARY];
    /* Placements within a quarter of a leaf's side reach the same leaves, however small the shape is. Beyond
     * about a leaf's side they do not, however large it is. */
    const double close = lesser(CLOSE_WIDTHS * shape_width(job->shape), t->leaf_side) + t->leaf_side / 4;
    const batch_job placements = {.points = &job->at.origins,
                                  .answer = answer,
                                  .context = context,
                                  .thread_share = SEARCHES_A_THREAD,
                                  .sorting = {t->height > 0 ? t->count : 0, close, false}};
    segdist__run_batch(&placements, &index->options);
}

typedef struct index_batch {
    contact_batch contacts;
    const segdist_index *index;
} index_batch;

static void answer_index_run(void *context, const query_run *run, size_t offset) {
    const index_batch *job = context;
    kernels()->index_contacts(job->index, &job->contacts, run, offset);
}

OUT_OF_LINE segdist_status contact_in_packets(const segdist_index *index, const segdist_shape *shape,
                                              const segdist_placements *at, double max_distance,
                                              const segdist_search *search, segdist_contact *out) {
    index_batch job;
    if (!read_batch(shape, at, max_distance, search, out, &job.contacts))
        return SEGDIST_ERROR_ARGUMENT;
    job.index = index;
    run_placements(index, &job.contacts, answer_index_run, &job);
    return SEGDIST_OK;
}

segdist_status segdist_index_contact(const segdist_index *index, const segdist_shape *shape,
                                     const segdist_placements *at, double max_distance,
                                     const segdist_search *search, segdist_contact *out) {
    segdist_search known;
    if (!index || !shape || !is_limit(max_distance) || !read_search(search, SEGDIST_SEARCH_ANY, &known))
        return SEGDIST_ERROR_ARGUMENT;
    const bool is_yes_or_no = max_distance == 0 || known.flags & SEGDIST_SEARCH_ANY;
    if (is_yes_or_no && out && is_one_placement(at) &&
        kernels()->pose_contact(index, &(single_pose){shape, max_distance, &known, out}, at))
        return SEGDIST_OK;
    return contact_in_packets(index, shape, at, max_distance, search, out);
}

typedef struct region_batch {
    contact_batch contacts;
    const segdist_region *region;
    int32_t side;
} region_batch;

static void answer_region_run(void *context, const query_run *run, size_t offset) {
    const region_batch *job = context;
    kernels()->region_contacts(job->region, job->side, &job->contacts, run, offset);
}

segdist_status segdist_region_contact(const segdist_region *region, int32_t side, const segdist_shape *shape,
                                      const segdist_placements *at, double max_distance,
                                      const segdist_search *search, segdist_contact *out) {
    region_batch job = {.region = region, .side = side};
    if (!region || (side != SEGDIST_INSIDE && side != SEGDIST_OUTSIDE) ||
        !read_batch(shape, at, max_distance, search, out, &job.contacts) || job.contacts.search.flags != 0 ||
        job.contacts.search.accept)
        return SEGDIST_ERROR_ARGUMENT;
    run_placements(region->outline, &job.contacts, answer_region_run, &job);
    return SEGDIST_OK;
}

typedef struct shape_batch {
    contact_batch contacts;
    other_shapes others;
    box_tree packed;
} shape_batch;

static void pack_others(void *context, void *block) {
    shape_batch *job = context;
    segdist__box_tree_pack(&job->packed, block, &job->others, kernels()->box_others);
    job->others.packed = &job->packed;
}

static void answer_shape_run(void *context, const query_run *run, size_t offset) {
    const shape_batch *job = context;
    kernels()->shape_contacts(&job->contacts, &job->others, run, offset);
}

static bool read_others(const segdist_shape *const *shapes, const segdist_placements *at, uint32_t count,
                        other_shapes *others) {
    others->shapes = shapes;
    others->count = count;
    others->packed = NULL;
    if ((!shapes && count > 0) || !segdist__read_placements_of(at, count, &others->at))
        return false;
    for (uint32_t j = 0; j < count; j++)
        if (!shapes[j] || placement_status(shapes[j], placement_at(&others->at, j)) != SEGDIST_OK)
            return false;
    return true;
}

segdist_status segdist_shape_contact(const segdist_shape *shape, const segdist_placements *at,
                                     const segdist_shape *const *others, const segdist_placements *others_at,
                                     size_t other_count, double max_distance, const segdist_search *search,
                                     segdist_contact *out) {
    shape_batch job;
    if (!read_batch(shape, at, max_distance, search, out, &job.contacts))
        return SEGDIST_ERROR_ARGUMENT;
    if (other_count > MAX_VERTICES)
        return SEGDIST_ERROR_TOO_LARGE;
    const uint32_t count = (uint32_t)other_count;
    if (!read_others(others, others_at, count, &job.others))
        return SEGDIST_ERROR_ARGUMENT;
    const bool packs = count > FEW_OTHERS && job.contacts.at.origins.count >= MIN_PACKING_PLACEMENTS;
    const double close = (count >= MANY_OTHERS ? 0.5 : CLOSE_WIDTHS) * shape_width(shape);
    const batch_job placements = {.points = &job.contacts.at.origins,
                                  .answer = answer_shape_run,
                                  .context = &job,
                                  .thread_share = SEARCHES_A_THREAD,
                                  .sorting = {count >= MIN_SORTING_OTHERS ? count : 0, close, false},
                                  .memory_size = packs ? segdist__box_tree_size(count) : 0,
                                  .prepare = pack_others};
    segdist__run_batch(&placements, &shape->options);
    return SEGDIST_OK;
}

segdist_status segdist_index_select(const segdist_index *index, const segdist_shape *shape,
                                    double max_distance, const segdist_search *search, size_t capacity,
                                    segdist_item *out, size_t *total) {
    if (!total)
        return SEGDIST_ERROR_ARGUMENT;
    *total = 0;
    segdist_search known;
    if (!index || !shape || !is_limit(max_distance) || (!out && capacity > 0) ||
        !read_search(search, 0, &known))
        return SEGDIST_ERROR_ARGUMENT;
    *total = kernels()->select(index, shape, max_distance, &(element_search){&known, 0}, capacity, out);
    return *total > 0 ? SEGDIST_OK : SEGDIST_NO_MATCH;
}
