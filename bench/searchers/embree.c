/* Each segment is a quad from z = -1 to 1. Embree works in floats, so the map is moved to the origin first.
 */
#include "searchers/embree.h"

#include "harness/support.h"

#include <embree3/rtcore.h>
#include <math.h>
#include <stdlib.h>

typedef struct walls {
    RTCDevice device;
    RTCScene scene;
    segdist_point origin;
} walls;

static void *build(const map *lines) {
    walls *own = allocate(1, sizeof *own);
    own->device = rtcNewDevice("threads=1");
    own->scene = rtcNewScene(own->device);
    own->origin = lines->vertices[lines->vertex_count / 2];
    rtcSetSceneBuildQuality(own->scene, RTC_BUILD_QUALITY_HIGH);
    RTCGeometry geometry = rtcNewGeometry(own->device, RTC_GEOMETRY_TYPE_QUAD);
    float *vertices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                              3 * sizeof(float), 4 * lines->segment_count);
    unsigned *corners = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4,
                                                4 * sizeof(unsigned), lines->segment_count);
    for (size_t i = 0; i < 4 * lines->segment_count; i++) {
        const segdist_point end = (i % 4 == 0 || i % 4 == 3 ? lines->a : lines->b)[i / 4];
        vertices[3 * i] = (float)(end.x - own->origin.x);
        vertices[3 * i + 1] = (float)(end.y - own->origin.y);
        vertices[3 * i + 2] = i % 4 < 2 ? -1 : 1;
        corners[i] = (unsigned)i;
    }
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(own->scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(own->scene);
    return own;
}

static void cast(void *state, const segdist_point *from, const segdist_point *to, size_t count,
                 double *fractions) {
    const walls *own = state;
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    for (size_t i = 0; i < count; i++) {
        struct RTCRayHit query;
        query.ray = (struct RTCRay){.org_x = (float)(from[i].x - own->origin.x),
                                    .org_y = (float)(from[i].y - own->origin.y),
                                    .dir_x = (float)(to[i].x - from[i].x),
                                    .dir_y = (float)(to[i].y - from[i].y),
                                    .tfar = 1,
                                    .mask = ~0U};
        query.hit.geomID = query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
        rtcIntersect1(own->scene, &context, &query);
        fractions[i] = query.hit.geomID != RTC_INVALID_GEOMETRY_ID ? query.ray.tfar : INFINITY;
    }
}

static void cast_packets(void *state, const segdist_point *from, const segdist_point *to, size_t count,
                         double *fractions) {
    enum { WIDTH = 16 };
    const walls *own = state;
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    struct RTCRayHit16 query = {0};
    for (size_t first = 0; first + WIDTH <= count; first += WIDTH) {
        _Alignas(64) int valid[WIDTH];
        for (size_t i = 0; i < WIDTH; i++) {
            valid[i] = -1;
            query.ray.org_x[i] = (float)(from[first + i].x - own->origin.x);
            query.ray.org_y[i] = (float)(from[first + i].y - own->origin.y);
            query.ray.dir_x[i] = (float)(to[first + i].x - from[first + i].x);
            query.ray.dir_y[i] = (float)(to[first + i].y - from[first + i].y);
            query.ray.tfar[i] = 1;
            query.ray.mask[i] = ~0U;
            query.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
        }
        rtcIntersect16(valid, own->scene, &context, &query);
        for (size_t i = 0; i < WIDTH; i++) {
            fractions[first + i] =
                query.hit.geomID[i] != RTC_INVALID_GEOMETRY_ID ? query.ray.tfar[i] : INFINITY;
        }
    }
}

static void release(void *state) {
    walls *own = state;
    rtcReleaseScene(own->scene);
    rtcReleaseDevice(own->device);
    free(own);
}

const ray_tracer *const embree_peer = &(const ray_tracer){build, cast, cast_packets, release};
