/* The functions of index.h that make, edit and describe an index. */
#include <segdist/index.h>

#include "index/build.h"
#include "index/edit.h"
#include "segment/arc_length.h"

static segdist_status build(const build_input *input, const segdist_options *options, segdist_index **out) {
    *out = segdist__index_build(input, options);
    return *out ? SEGDIST_OK : SEGDIST_ERROR_NO_MEMORY;
}

segdist_status segdist_index_create(const segdist_points *a, const segdist_points *b,
                                    const segdist_options *options, segdist_index **out) {
    if (!out)
        return SEGDIST_ERROR_ARGUMENT;
    *out = NULL;
    segdist_options chosen;
    segdist_points ends[2];
    if (!segdist__read_options(options, &chosen) ||
        !views_match_up((const segdist_points *[]){a, b}, 2, ends))
        return SEGDIST_ERROR_ARGUMENT;
    segdist_status status = ends[0].count > MAX_VERTICES ? SEGDIST_ERROR_TOO_LARGE : SEGDIST_OK;
    for (int i = 0; i < 2 && status == SEGDIST_OK; i++)
        status = view_range_status(&ends[i], 0, ends[i].count);
    return status == SEGDIST_OK ? build(&(build_input){.a = ends[0], .b = ends[1]}, &chosen, out) : status;
}

/* Checks the vertices and offsets of polylines. With no lines the offsets may be NULL, and are replaced by
 * valid ones. */
static segdist_status lines_status(const segdist_points *vertices, const int32_t **offsets,
                                   size_t line_count) {
    const segdist_status status = view_is_valid(vertices)
                                      ? segdist__offsets_status(offsets, line_count, vertices->count)
                                      : SEGDIST_ERROR_ARGUMENT;
    if (status != SEGDIST_OK)
        return status;
    return view_range_status(vertices, (size_t)(*offsets)[0], (size_t)(*offsets)[line_count]);
}

segdist_status segdist_index_create_lines(const segdist_points *vertices, const int32_t *offsets,
                                          size_t line_count, const segdist_options *options,
                                          segdist_index **out) {
    if (!out)
        return SEGDIST_ERROR_ARGUMENT;
    *out = NULL;
    segdist_options chosen;
    if (!segdist__read_options(options, &chosen))
        return SEGDIST_ERROR_ARGUMENT;
    const segdist_status status = lines_status(vertices, &offsets, line_count);
    return status == SEGDIST_OK
               ? build(&(build_input){*vertices, *vertices, offsets, 0, line_count, false}, &chosen, out)
               : status;
}

segdist_status segdist_arc_lengths(const segdist_points *vertices, const int32_t *offsets, size_t line_count,
                                   double *out) {
    const segdist_status status =
        is_answerable(vertices, out) ? lines_status(vertices, &offsets, line_count) : SEGDIST_ERROR_ARGUMENT;
    if (status != SEGDIST_OK)
        return status;
    for (size_t i = 0; i < vertices->count; i++)
        out[i] = NOT_A_NUMBER;
    for (size_t line = 0; line < line_count; line++) {
        arc_length so_far = {0, 0, 0};
        for (size_t first = (size_t)offsets[line], i = first; i < (size_t)offsets[line + 1]; i++)
            out[i] = i > first ? add_step(&so_far, magnified_length(minus(view_point(vertices, i),
                                                                          view_point(vertices, i - 1))))
                               : 0;
    }
    return SEGDIST_OK;
}

void segdist_index_destroy(segdist_index *index) {
    if (index)
        segdist__index_release(index);
}

size_t segdist_index_segment_count(const segdist_index *index) { return index ? index->count : 0; }

size_t segdist_index_memory(const segdist_index *index) {
    return index ? sizeof *index + (size_t)(index->block_size + segdist__editor_size(index->editor)) : 0;
}

static segdist_status edit_status(const segdist_index *index, int32_t segment, uint32_t added) {
    if (!index || segment < 0)
        return SEGDIST_ERROR_ARGUMENT;
    return index->count + added <= MAX_EDITABLE ? SEGDIST_OK : SEGDIST_ERROR_TOO_LARGE;
}

segdist_status segdist_index_put(segdist_index *index, int32_t segment, int32_t line, segdist_point a,
                                 segdist_point b) {
    segdist_status status = line >= 0 ? edit_status(index, segment, 1) : SEGDIST_ERROR_ARGUMENT;
    if (status == SEGDIST_OK)
        status = ends_status(a, b);
    return status == SEGDIST_OK ? segdist__index_put(index, segment, line, (segment_ends){a, b}) : status;
}

segdist_status segdist_index_remove(segdist_index *index, int32_t segment) {
    const segdist_status status = edit_status(index, segment, 0);
    return status == SEGDIST_OK ? segdist__index_remove(index, segment) : status;
}
