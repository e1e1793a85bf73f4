#include "input/cycle.h"

#include "harness/support.h"

#include <math.h>
#include <stdlib.h>

static void draw_line(const cycle_shape *shape, segdist_point *vertices) {
    const double course = random_between(0, FULL_TURN);
    const double phase = random_between(0, FULL_TURN);
    vertices[0] = shape->rollouts ? (segdist_point){0, 0} : random_around(UTM_ORIGIN, 1000);
    for (size_t i = 1; i < shape->vertex_count; i++) {
        const double s = (double)i * shape->spacing;
        const double heading = course + 0.8 * sin(s / 60 + phase) + 0.2 * sin(s / 17 + 2 * phase);
        vertices[i] = point_towards(vertices[i - 1], heading, shape->spacing);
    }
}

/* The position counts vertices from the start of the line. */
static segdist_point beside_line(const segdist_point *vertices, double position, double offset) {
    const segdist_point *edge = vertices + (size_t)position;
    return point_towards(point_between(edge[0], edge[1], position - floor(position)),
                         heading_of(edge[0], edge[1]) + FULL_TURN / 4, offset);
}

static void draw_run(const cycle_shape *shape, const segdist_point *vertices, segdist_point *points) {
    const double span = random_between(0.5, 2.5) * (double)shape->run_length;
    const double room = (double)(shape->vertex_count - 1) - span;
    const double start = random_between(0, shape->rollouts ? 1 : room);
    const double first_offset = shape->rollouts ? random_between(-0.5, 0.5) : random_between(-10, 10);
    const double last_offset = random_between(-10, 10);
    for (size_t i = 0; i < shape->run_length; i++) {
        const double progress = (double)i / (double)shape->run_length;
        points[i] = beside_line(vertices, start + progress * span,
                                first_offset + progress * (last_offset - first_offset));
    }
}

cycle cycle_draw(const cycle_shape *shape) {
    cycle input = {.vertices = allocate(shape->vertex_count, sizeof(segdist_point)),
                   .points = allocate(shape->point_count, sizeof(segdist_point))};
    draw_line(shape, input.vertices);
    for (size_t i = 0; i + shape->run_length <= shape->point_count; i += shape->run_length) {
        draw_run(shape, input.vertices, input.points + i);
    }
    input.view = shape->rollouts
                     ? copy_to_columns(input.points, shape->point_count, SEGDIST_F32, &input.columns)
                     : segdist_points_interleaved(input.points, shape->point_count);
    return input;
}

void cycle_free(cycle *input) {
    free(input->vertices);
    free(input->points);
    free(input->columns);
}
