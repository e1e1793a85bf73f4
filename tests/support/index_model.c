#include "index_model.h"

#include "report.h"
#include "values.h"

#include <stdlib.h>

static index_model empty_model(size_t capacity) {
    return (index_model){NULL, 0, NEW_ARRAY(segdist_point, 2 * capacity),
                         NEW_ARRAY(struct segment_name, capacity)};
}

static void append(index_model *model, segdist_point a, segdist_point b, size_t segment, size_t line) {
    model->ends[2 * model->count] = a;
    model->ends[2 * model->count + 1] = b;
    model->names[model->count++] = (struct segment_name){(int32_t)segment, (int32_t)line};
}

static void require_built(const index_model *model, segdist_status status) {
    report_geometry(model->ends, 2 * model->count);
    REQUIRE(status == SEGDIST_OK);
    REQUIRE(segdist_index_segment_count(model->index) == model->count);
}

index_model index_model_of_pairs(const segdist_point *ends, size_t count, const segdist_options *options) {
    index_model model = empty_model(count);
    for (size_t i = 0; i < count; i++) {
        append(&model, ends[2 * i], ends[2 * i + 1], i, i);
    }
    const segdist_points a = {&ends[0].x, &ends[0].y, count, 2 * sizeof *ends, SEGDIST_F64, 0};
    const segdist_points b = {&ends[1].x, &ends[1].y, count, 2 * sizeof *ends, SEGDIST_F64, 0};
    require_built(&model, segdist_index_create(&a, &b, options, &model.index));
    return model;
}

index_model index_model_of_views(const laid_out *a, const laid_out *b, const segdist_options *options) {
    const size_t count = a->view.count != 1 ? a->view.count : b->view.count;
    index_model model = empty_model(count);
    for (size_t i = 0; i < count; i++) {
        append(&model, layout_point(a, i), layout_point(b, i), i, i);
    }
    require_built(&model, segdist_index_create(&a->view, &b->view, options, &model.index));
    return model;
}

index_model index_model_of_lines(const laid_out *vertices, const int32_t *offsets, size_t line_count,
                                 const segdist_options *options) {
    index_model model = empty_model(vertices->view.count);
    for (size_t line = 0; line < line_count; line++) {
        const size_t first = (size_t)offsets[line];
        const size_t end = (size_t)offsets[line + 1];
        if (end == first + 1) {
            append(&model, vertices->points[first], vertices->points[first], first, line);
        }
        for (size_t i = first; i + 1 < end; i++) {
            append(&model, vertices->points[i], vertices->points[i + 1], i, line);
        }
    }
    require_built(&model,
                  segdist_index_create_lines(&vertices->view, offsets, line_count, options, &model.index));
    return model;
}

void index_model_destroy(index_model *model) {
    segdist_index_destroy(model->index);
    index_model_forget(model);
}

void index_model_forget(index_model *model) {
    free(model->ends);
    free(model->names);
}

static void append_from(index_model *model, const index_model *from, size_t i) {
    append(model, from->ends[2 * i], from->ends[2 * i + 1], (size_t)from->names[i].segment,
           (size_t)from->names[i].line);
}

index_model index_model_accepted(const index_model *model, const segdist_search *search, size_t query) {
    index_model kept = empty_model(model->count);
    kept.index = model->index;
    for (size_t i = 0; i < model->count; i++) {
        const struct segment_name name = model->names[i];
        if (search == NULL || search->accept == NULL ||
            search->accept(search->context, query, name.segment, name.line)) {
            append_from(&kept, model, i);
        }
    }
    return kept;
}

/* Lists all but that segment, and in its place the given ends, if any. */
static void replace(index_model *model, int32_t segment, int32_t line, const segdist_point *ends) {
    index_model next = empty_model(model->count + 1);
    next.index = model->index;
    size_t i = 0;
    for (; i < model->count && model->names[i].segment < segment; i++) {
        append_from(&next, model, i);
    }
    if (ends != NULL) {
        append(&next, ends[0], ends[1], (size_t)segment, (size_t)line);
    }
    for (i += i < model->count && model->names[i].segment == segment; i < model->count; i++) {
        append_from(&next, model, i);
    }
    index_model_forget(model);
    *model = next;
}

segdist_status index_model_put(index_model *model, int32_t segment, int32_t line, segdist_point a,
                               segdist_point b) {
    const segdist_status status = segdist_index_put(model->index, segment, line, a, b);
    if (status >= 0) {
        REQUIRE(status == SEGDIST_OK);
        replace(model, segment, line, (const segdist_point[]){a, b});
    }
    REQUIRE(segdist_index_segment_count(model->index) == model->count);
    return status;
}

segdist_status index_model_remove(index_model *model, int32_t segment) {
    const size_t before = model->count;
    const segdist_status status = segdist_index_remove(model->index, segment);
    if (status >= 0) {
        replace(model, segment, 0, NULL);
        REQUIRE(status == (model->count < before ? SEGDIST_OK : SEGDIST_NO_MATCH));
    }
    REQUIRE(segdist_index_segment_count(model->index) == model->count);
    return status;
}
