/* Everyday maps, and those that could make a point location slow or large. */
#include "polygons.h"

#include "values.h"

#include <math.h>

static void end_shape(polygons *set) {
    end_ring(set);
    end_polygon(set);
}

static segdist_point polar(segdist_point centre, double radius, double turns) {
    return xy(centre.x + radius * cos(2 * PI * turns), centre.y + radius * sin(2 * PI * turns));
}

static double part(size_t i, size_t count) { return (double)i / (double)count; }

/* From -1 to 1, and the same for the same key. */
static double noise(uint64_t key) {
    source from = source_seeded(key);
    return draw_real(&from, -1, 1);
}

/* A coast with bays of every size down to a segment's. */
static void add_island(polygons *set, segdist_point centre, double radius, size_t count) {
    const uint64_t seed = (uint64_t)set->vertex_count << 32;
    for (size_t i = 0; i < count; i++) {
        double height = 0;
        for (size_t knots = 4; knots <= count; knots *= 2) {
            const size_t knot = i * knots / count;
            const double t = part(i * knots % count, count);
            const double before = noise(seed + knots + knot),
                         after = noise(seed + knots + (knot + 1) % knots);
            height += (before + t * (after - before)) * pow((double)knots, -0.75);
        }
        add_vertex(set, polar(centre, radius * exp(height), part(i, count)));
    }
    end_shape(set);
}

polygons ragged_island(size_t size) {
    polygons set = {0};
    add_island(&set, xy(500000, 4100000), 1000, size);
    return set;
}

/* The k-th island has 1/k of the vertices of the first. */
polygons archipelago(size_t size) {
    polygons set = {0};
    for (size_t k = 1; set.vertex_count < size; k++) {
        const size_t count = 6 + size / 7 / k;
        const segdist_point centre = {180 * noise(k), 90 * noise(k + size)};
        add_island(&set, centre, 200 * part(count, size), count);
    }
    return set;
}

/* A vertex of a fine lattice, moved by less than would make its neighbours' segments cross. */
static segdist_point tile_vertex(size_t x, size_t y, size_t last, size_t steps) {
    const uint64_t key = 2 * (x * (last + 1) + y);
    const double sway = 0.12 * (double)steps, wave = 2 * PI / (double)steps;
    const double dx = 0.3 * noise(key) + sway * sin(wave * (double)y) * noise(x << 32 | y / steps);
    const double dy = 0.3 * noise(key + 1) + sway * sin(wave * (double)x) * noise(y << 40 | x / steps);
    return xy(((double)x + (x % last > 0 ? dx : 0)) * 1000 / (double)last,
              ((double)y + (y % last > 0 ? dy : 0)) * 1000 / (double)last);
}

polygons ragged_tiling(size_t side, size_t steps) {
    polygons set = {0};
    for (size_t tile = 0; tile < side * side; tile++) {
        size_t x = tile % side * steps, y = tile / side * steps;
        for (size_t i = 0; i < 4 * steps; i++) {
            add_vertex(&set, tile_vertex(x, y, side * steps, steps));
            x = x + (i / steps == 0) - (i / steps == 2);
            y = y + (i / steps == 1) - (i / steps == 3);
        }
        end_shape(&set);
    }
    return set;
}

static polygons tiling(size_t size) { return ragged_tiling(1 + (size_t)sqrt((double)size / 64), 16); }

static polygons turned(polygons set) {
    for (segdist_point *v = set.vertices; v < set.vertices + set.vertex_count; v++) {
        *v = xy(0.8 * v->x - 0.6 * v->y, 0.6 * v->x + 0.8 * v->y);
    }
    return set;
}

static polygons comb(size_t size) {
    polygons set = {0};
    for (size_t x = 0; x < size / 2; x += 2) {
        const double length = floor((double)size * (0.3 + 0.2 * noise(x)));
        add_vertex(&set, xy((double)x, x > 0));
        add_vertex(&set, xy((double)x, length));
        add_vertex(&set, xy((double)x + 1, length));
        add_vertex(&set, xy((double)x + 1, x + 2 < size / 2));
    }
    end_shape(&set);
    return set;
}

static polygons turned_comb(size_t size) { return turned(comb(size)); }

/* A band that winds outwards, with `sides` segments to a turn. */
static polygons spiral_of(size_t size, size_t sides) {
    polygons set = {0};
    for (size_t i = 0; i < size / 2 * 2; i++) {
        const double turns = part(i < size / 2 ? i : size / 2 * 2 - 1 - i, sides);
        add_vertex(&set, polar(xy(0, 0), 1 + turns + (i < size / 2 ? 0 : 0.5), turns));
    }
    end_shape(&set);
    return set;
}

static polygons spiral(size_t size) { return spiral_of(size, 100); }
static polygons angular_spiral(size_t size) { return spiral_of(size, 5); }

static polygons star(size_t size) {
    polygons set = {0};
    for (size_t i = 0; i < size; i++) {
        add_vertex(&set, polar(xy(0, 0), i % 2 ? 750 + 250 * noise(i) : 1, part(i, size)));
    }
    end_shape(&set);
    return set;
}

static polygons pie_around(segdist_point centre, size_t size) {
    polygons set = {0};
    for (size_t i = 0, slices = size / 3; i < slices; i++) {
        add_vertex(&set, centre);
        add_vertex(&set, polar(centre, 1000, part(i, slices)));
        add_vertex(&set, polar(centre, 1000, part((i + 1) % slices, slices)));
        end_shape(&set);
    }
    return set;
}

static polygons pie(size_t size) { return pie_around(xy(0, 0), size); }
static polygons distant_pie(size_t size) { return pie_around(xy(500000.1, 4100000.7), size); }

static void add_box(polygons *set, segdist_point low, segdist_point high) {
    add_vertex(set, low);
    add_vertex(set, xy(high.x, low.y));
    add_vertex(set, high);
    add_vertex(set, xy(low.x, high.y));
    end_ring(set);
}

static polygons nested_squares(size_t size, bool apart) {
    polygons set = {0};
    for (size_t i = 1; i <= size / 4; i++) {
        add_box(&set, xy(-(double)i, -(double)i), xy((double)i, (double)i));
        if (apart || i == size / 4) {
            end_polygon(&set);
        }
    }
    return set;
}

static polygons nested_rings(size_t size) { return nested_squares(size, false); }
static polygons nested_polygons(size_t size) { return turned(nested_squares(size, true)); }

static polygons strips(size_t size) {
    polygons set = {0};
    for (size_t i = 0; i < size / 4; i++) {
        add_box(&set, xy(0, (double)i), xy((double)size / 4, (double)i + 1));
        end_polygon(&set);
    }
    return turned(set);
}

static polygons chessboard(size_t size) {
    polygons set = {0};
    for (size_t side = (size_t)sqrt((double)size / 4), i = 0; i < side * side; i++) {
        const size_t row = i / side;
        const segdist_point low = {(double)(i % side), (double)row};
        add_box(&set, low, xy(low.x + 1, low.y + 1));
        end_polygon(&set);
    }
    return set;
}

static polygons town_in_a_country(size_t size) {
    polygons set = tiling(size);
    add_island(&set, xy(3e8, 1e8), 1e9, 12);
    return set;
}

static polygons towns_of_every_size(size_t size) {
    polygons set = {0};
    for (int town = 0; town < 40; town++) {
        add_island(&set, xy(ldexp(4, 3 * town), ldexp(1, 3 * town)), ldexp(1, 3 * town), 3 + size / 40);
    }
    return set;
}

static polygons far_vertex(size_t size) {
    polygons set = ragged_island(size);
    set.vertices[size / 8] = xy(1e40, 3e39);
    return set;
}

static polygons discs(size_t size, double spread) {
    polygons set = {0};
    for (size_t i = 0; i < size / 32 * 32; i++) {
        const segdist_point centre = {spread * noise(i / 32), spread * noise(i / 32 + size)};
        add_vertex(&set, polar(centre, 1, part(i % 32, 32)));
        if (i % 32 == 31) {
            end_shape(&set);
        }
    }
    return set;
}

static polygons overlapping_discs(size_t size) { return discs(size, 3); }
static polygons heaped_discs(size_t size) { return discs(size, 0.1); }
static polygons repeated_disc(size_t size) { return discs(size, 0); }

polygons fences(size_t count) {
    enum { SIDES = 64 };
    polygons set = {0};
    for (size_t i = 0; i < count; i++) {
        const segdist_point centre = {5000 * noise(2 * i), 5000 * noise(2 * i + 1)};
        for (size_t k = 0; k < SIDES; k++) {
            add_vertex(&set, polar(centre, 1000, part(k, SIDES)));
        }
        end_shape(&set);
    }
    return set;
}

polygons crossing_streets(size_t count, double most_turns) {
    polygons set = {0};
    for (size_t i = 0; i < count; i++) {
        const double turns = (i % 2 ? 0.25 : 0) + most_turns * noise(2 * i);
        const segdist_point middle = polar(xy(0, 0), 5000 * noise(2 * i + 1), turns + 0.25);
        for (int corner = 0; corner < 4; corner++) {
            const segdist_point end = polar(middle, corner % 3 == 0 ? -5000 : 5000, turns);
            add_vertex(&set, polar(end, corner < 2 ? -4 : 4, turns + 0.25));
        }
        end_shape(&set);
    }
    return set;
}

static polygons heaped_fences(size_t size) { return fences(size / 64 + 1); }
static polygons street_grid(size_t size) { return crossing_streets(size / 4, 0); }
static polygons street_tangle(size_t size) { return crossing_streets(size / 4, 0.25); }

static polygons scribble(size_t size) {
    polygons set = {0};
    for (size_t i = 0; i < size; i++) {
        add_vertex(&set, xy(noise(i), noise(i + size)));
    }
    end_shape(&set);
    return set;
}

const polygon_map polygon_maps[] = {
    {"archipelago", archipelago, false},
    {"island", ragged_island, false},
    {"tiling", tiling, false},
    {"comb", comb, false},
    {"turned comb", turned_comb, false},
    {"spiral", spiral, false},
    {"angular spiral", angular_spiral, false},
    {"star", star, false},
    {"pie", pie, false},
    {"distant pie", distant_pie, false},
    {"nested rings", nested_rings, false},
    {"nested polygons", nested_polygons, false},
    {"slanting strips", strips, false},
    {"chessboard", chessboard, false},
    {"town in a country", town_in_a_country, false},
    {"towns of every size", towns_of_every_size, false},
    {"far vertex", far_vertex, false},
    {"overlapping discs", overlapping_discs, false},
    {"heaped discs", heaped_discs, false},
    {"fences", heaped_fences, false},
    {"a grid of streets", street_grid, false},
    {"streets at any angle", street_tangle, false},
    {"repeated disc", repeated_disc, true},
    {"scribble", scribble, true},
};
const size_t polygon_map_count = COUNT_OF(polygon_maps);
