#include "baselines/plain_sweeps.h"

#include "harness/support.h"

#include <math.h>
#include <stdlib.h>

#define CELL 2.0
#define PADDING 20.0
enum { PACK = 8 };

/* Each segment's middle, from its cell's corner, and half its extent. */
typedef struct pack {
    float x[PACK], y[PACK], dx[PACK], dy[PACK];
} pack;

struct border_grid {
    segdist_point low;
    int columns, rows;
    int32_t *first; /* Cell i has packs first[i] to first[i + 1] - 1. */
    pack *packs;
};

static int cell_along(double x, double low) { return (int)((x - low) * (1 / CELL)); }

/* Counts a segment in the cells that it is near, and lists it there too once the packs exist. */
static void enter_border(const border_grid *grid, segdist_point a, segdist_point b, int32_t *counts) {
    const double reach = hypot(CAR_LENGTH, CAR_WIDTH) / 2 + CELL * sqrt(0.5);
    const segdist_point low = grid->low;
    for (int row = cell_along(fmin(a.y, b.y) - reach, low.y);
         row <= cell_along(fmax(a.y, b.y) + reach, low.y); row++) {
        for (int column = cell_along(fmin(a.x, b.x) - reach, low.x);
             column <= cell_along(fmax(a.x, b.x) + reach, low.x); column++) {
            const segdist_point corner = {low.x + column * CELL, low.y + row * CELL};
            if (segdist_distance((segdist_point){corner.x + CELL / 2, corner.y + CELL / 2}, a, b) > reach)
                continue;
            const int cell = row * grid->columns + column, k = counts[cell]++;
            if (!grid->packs)
                continue;
            pack *p = &grid->packs[grid->first[cell] + k / PACK];
            for (int i = k % PACK; i < PACK; i++) { /* The rest repeat it, until others take their places. */
                p->x[i] = (float)((a.x + b.x) / 2 - corner.x);
                p->y[i] = (float)((a.y + b.y) / 2 - corner.y);
                p->dx[i] = (float)((b.x - a.x) / 2);
                p->dy[i] = (float)((b.y - a.y) / 2);
            }
        }
    }
}

border_grid *grid_build(const map *borders) {
    border_grid *grid = allocate(1, sizeof *grid);
    segdist_point low = borders->vertices[0], high = low;
    for (const segdist_point *v = borders->vertices; v < borders->vertices + borders->vertex_count; v++) {
        low = (segdist_point){fmin(low.x, v->x), fmin(low.y, v->y)};
        high = (segdist_point){fmax(high.x, v->x), fmax(high.y, v->y)};
    }
    grid->low = (segdist_point){low.x - PADDING, low.y - PADDING};
    grid->columns = cell_along(high.x + PADDING, grid->low.x) + 1;
    grid->rows = cell_along(high.y + PADDING, grid->low.y) + 1;
    const size_t cells = (size_t)grid->columns * (size_t)grid->rows;
    int32_t *counts = allocate(cells, sizeof *counts);
    grid->first = allocate(cells + 1, sizeof *grid->first);
    for (size_t i = 0; i < borders->segment_count; i++)
        enter_border(grid, borders->a[i], borders->b[i], counts);
    for (size_t cell = 0; cell < cells; cell++) {
        grid->first[cell + 1] = grid->first[cell] + (counts[cell] + PACK - 1) / PACK;
        counts[cell] = 0;
    }
    grid->packs = allocate((size_t)grid->first[cells], sizeof *grid->packs);
    for (size_t i = 0; i < borders->segment_count; i++)
        enter_border(grid, borders->a[i], borders->b[i], counts);
    free(counts);
    return grid;
}

void grid_release(border_grid *grid) {
    free(grid->packs);
    free(grid->first);
    free(grid);
}

/* Separating axes: the car's two, and each segment's normal. */
static int meets_pack(const pack *p, float x, float y, float c, float s) {
    const float length = (float)CAR_LENGTH / 2, width = (float)CAR_WIDTH / 2;
    int meets = 0;
#pragma GCC unroll 1 /* Unrolled, it is not vectorised. */
    for (int i = 0; i < PACK; i++) {
        const float mx = (p->x[i] - x) * c + (p->y[i] - y) * s, my = (p->y[i] - y) * c - (p->x[i] - x) * s;
        const float dx = p->dx[i] * c + p->dy[i] * s, dy = p->dy[i] * c - p->dx[i] * s;
        meets |= (fabsf(mx) <= length + fabsf(dx)) & (fabsf(my) <= width + fabsf(dy)) &
                 (fabsf(mx * dy - my * dx) <= length * fabsf(dy) + width * fabsf(dx));
    }
    return meets;
}

double grid_first_pose(const border_grid *grid, const car_pose *poses, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const double x = poses[i].origin.x - grid->low.x, y = poses[i].origin.y - grid->low.y;
        const int column = cell_along(x, 0), row = cell_along(y, 0), cell = row * grid->columns + column;
        for (int32_t k = grid->first[cell]; k < grid->first[cell + 1]; k++)
            if (meets_pack(&grid->packs[k], (float)(x - column * CELL), (float)(y - row * CELL),
                           (float)poses[i].axis.x, (float)poses[i].axis.y))
                return (double)i;
    }
    return INFINITY;
}
