/* Building a region: the index of its outline, a copy of its rings, and the locator over that copy. */
#include "region/build.h"

#include <stdalign.h>

#include "index/build.h"
#include "region/locator_build.h"

/* The budget of memory. A region may take BYTES_PER_EDGE for each edge. The locator gets what the outline's
 * index and the vertices leave of that, but at least half, plus EXTRA_BYTES so that a region of a few edges
 * can afford a grid. A larger budget gives hard maps smaller leaves. 192 is just under the 200 bytes a vertex
 * that the suite `regions` sets as its target. Counted on the hard maps (see locator.h), 128 costs a query
 * 47% more edges, and 384 saves it 7% for a third more memory. */
enum { BYTES_PER_EDGE = 192, EXTRA_BYTES = 2048 };

/* Copies the rings to the locator, closing each with its first vertex. Also records each ring's polygon, and
 * lists every edge in `edges`. Returns the number of vertices written. */
static uint32_t copy_rings(segdist_region *region, const region_input *input, kept_edge *edges) {
    const build_input *rings = &input->rings;
    segdist_point *vertices = region->locator.vertices;
    uint32_t count = 0;
    for (size_t polygon = 0, ring = rings->first_line; ring < rings->end_line; ring++) {
        while ((size_t)input->polygon_offsets[polygon + 1] <= ring)
            polygon++;
        region->ring_polygons[ring - rings->first_line] = (int32_t)polygon;
        const uint32_t first = count;
        const uint32_t in_ring = segments_in_line(rings, ring);
        for (uint32_t i = 0; i < in_ring; i++) {
            *edges++ = (kept_edge){count, (uint32_t)polygon, 0, 0, 0, 1};
            vertices[count++] = view_point(&rings->a, (size_t)rings->offsets[ring] + i);
        }
        if (in_ring > 0)
            vertices[count++] = vertices[first];
    }
    return count;
}

/* Returns false if the allocator refuses. Whatever was allocated is then left for segdist__region_release. */
static bool build_locator(segdist_region *region, const region_input *input, side_kernel *side) {
    const build_input *rings = &input->rings;
    const uint32_t edge_count = region->outline->count;
    uint64_t vertex_count = (uint64_t)edge_count + SPARE_VERTICES;
    for (size_t ring = rings->first_line; ring < rings->end_line; ring++)
        vertex_count += rings->offsets[ring] < rings->offsets[ring + 1];
    region->block_size = vertex_count * sizeof(segdist_point) +
                         (uint64_t)(rings->end_line - rings->first_line) * sizeof(int32_t);
    segdist_point *vertices = segdist__allocate(&region->options, region->block_size, CACHE_LINE);
    region->locator.vertices = vertices;

    buffer edges = {NULL, 0};
    if (!vertices ||
        !segdist__reserve(&edges, 0, ((uint64_t)edge_count + 1) * sizeof(kept_edge), &region->options))
        return false;
    region->ring_polygons = (int32_t *)(vertices + vertex_count);
    memset(vertices + copy_rings(region, input, edges.data), 0, SPARE_VERTICES * sizeof *vertices);

    const uint64_t allowed = (uint64_t)edge_count * BYTES_PER_EDGE;
    const uint64_t spent = region->block_size + region->outline->block_size;
    const uint64_t least = allowed / 2;
    const uint64_t budget = allowed > least + spent ? allowed - spent : least;
    const bool built = segdist__locator_build(&region->locator, side, &edges, edge_count,
                                              budget + EXTRA_BYTES, &region->options);
    segdist__release(&region->options, edges.data, edges.capacity, CACHE_LINE);
    return built;
}

segdist_region *segdist__region_build(const region_input *input, side_kernel *side,
                                      const segdist_options *options) {
    segdist_region *region = segdist__allocate(options, sizeof *region, alignof(segdist_region));
    if (!region)
        return NULL;
    *region = (segdist_region){.locator.fill_mask = input->flags & SEGDIST_REGION_NONZERO ? UINT32_MAX : 1,
                               .outline = segdist__index_build(&input->rings, options),
                               .first_ring = input->rings.first_line,
                               .options = *options};
    if (region->outline && build_locator(region, input, side))
        return region;
    segdist__region_release(region);
    return NULL;
}

void segdist__region_release(segdist_region *region) {
    const segdist_options options = region->options;
    if (region->outline)
        segdist__index_release(region->outline);
    segdist__release(&options, region->locator.nodes, region->locator.nodes_size, CACHE_LINE);
    segdist__release(&options, region->locator.vertices, region->block_size, CACHE_LINE);
    segdist__release(&options, region, sizeof *region, alignof(segdist_region));
}
