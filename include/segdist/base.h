/* Types that every other header uses, and the rules that hold throughout (classic.h aside).
 *
 * Geometry    A segment includes both its ends, and a == b is a valid segment: a point. Left is positive
 *             when y points up.
 * Decisions   Side, on-segment, within, intersects and nearest are those of exact arithmetic on the doubles
 *             given. A tolerance is a Euclidean distance; it is inclusive and may be INFINITY.
 * Distances   have a relative error under 2e-15 (4e-15 when squared), and are 0 only if the true one is.
 * Positions   are within 1e-14 times the largest coordinate involved.
 * Bits        Every entry point, instruction set and thread count gives the same bits for the same point and
 *             segment. Headings and NaN payloads are the exceptions.
 * Bad input   is a NULL pointer, a coordinate that is not finite, or a limit that is NaN or negative. It gets
 *             an error status, NaN for a measure, and -1 for a yes/no. A "blank" result has NaN in its
 *             doubles, -1 in its indices and 0 in its flags. Nothing aborts or prints.
 * Threads     Any number of threads may query one handle; a set, edit or destroy needs it to itself.
 *
 * The floating-point environment must be the default one: round to nearest, subnormals on. */
#ifndef SEGDIST_BASE_H
#define SEGDIST_BASE_H

#include <stddef.h>
#include <stdint.h>

/* The release that these headers belong to; segdist_version() names the library that is running. */
#define SEGDIST_VERSION_MAJOR 1
#define SEGDIST_VERSION_MINOR 2
#define SEGDIST_VERSION_PATCH 0

/* Marks an exported function. Programs need no dllimport, so one header suits the DLL and the archive. */
#if defined(_WIN32)
#define SEGDIST_API
#else
#define SEGDIST_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct segdist_point {
    double x, y;
} segdist_point;

/* Errors are negative. */
typedef int32_t segdist_status;
enum {
    SEGDIST_OK = 0,
    SEGDIST_NO_MATCH = 1,          /* a search found nothing, which is no error */
    SEGDIST_ERROR_ARGUMENT = -1,   /* NULL, a malformed struct, bad counts or offsets, a bad limit */
    SEGDIST_ERROR_NOT_FINITE = -2, /* a coordinate is NaN or infinite */
    SEGDIST_ERROR_TOO_LARGE = -3,  /* a coordinate over 1e100 where that is the limit, or too many vertices */
    SEGDIST_ERROR_NO_MEMORY = -4,
    SEGDIST_ERROR_DEGENERATE = -5 /* no smooth frame runs through these vertices */
};

/** A static English phrase for a status; "unknown status" for any other number. Never NULL.
 * @since 1.0 */
SEGDIST_API const char *segdist_status_message(segdist_status status);

/** The running library's release, such as "1.2.0".
 * @since 1.0 */
SEGDIST_API const char *segdist_version(void);

/** The instruction set in use: "portable", "avx2", "avx512" or "neon". It is the widest that the processor
 * runs, unless the environment variable SEGDIST_ISA, read at the first call that needs it, names another that
 * it runs.
 * @since 1.0 */
SEGDIST_API const char *segdist_isa(void);

enum { SEGDIST_F64 = 0, SEGDIST_F32 = 1 };

/* A view of coordinates that stay in the caller's memory: point i is read at x + i * stride and
 * y + i * stride, with no alignment needed. No function keeps a view after it returns, and an output must not
 * overlap one. A view is malformed if its type is unknown, reserved is not 0, or count is not 0 and x or y is
 * NULL. */
typedef struct segdist_points {
    const void *x, *y;
    size_t count;
    ptrdiff_t stride; /* in bytes; 0 and negative strides are valid */
    int32_t type;     /* SEGDIST_F64, or SEGDIST_F32 for floats, which are widened to double */
    int32_t reserved; /* 0 */
} segdist_points;

/** A view of an array of points. NULL gives a view that is malformed unless count is 0.
 * @since 1.0 */
SEGDIST_API segdist_points segdist_points_interleaved(const segdist_point *points, size_t count);

/** A view of an array of x and an array of y. NULL gives a view that is malformed unless count is 0.
 * @since 1.0 */
SEGDIST_API segdist_points segdist_points_columns(const double *x, const double *y, size_t count);

/** The position of the first point with a NaN or infinite coordinate, or the view's count if there is none.
 * A NULL or malformed view gives 0.
 * @since 1.0 */
SEGDIST_API size_t segdist_points_find_nonfinite(const segdist_points *points);

/* Options for a handle, copied when it is created; pass NULL for the defaults. Start from
 * SEGDIST_OPTIONS_INIT. Later releases may append fields: struct_size tells the library which ones the caller
 * knows, and a library accepts fields that it does not know only if they are zero. */
typedef struct segdist_options {
    uint32_t struct_size;
    uint32_t threads; /* the most that a build or batch may use, the caller's included; 0 means 1 */
    /* Set both or neither. allocate returns NULL to refuse; alignment is a power of two. release gets the
     * size and alignment that its block was asked with. Batches that run at once may call them at once. */
    void *(*allocate)(void *context, size_t size, size_t alignment);
    void (*release)(void *context, void *block, size_t size, size_t alignment);
    void *context;
} segdist_options;

#define SEGDIST_OPTIONS_INIT                                                                                 \
    { sizeof(segdist_options), 0, NULL, NULL, NULL }

#ifdef __cplusplus
}
#endif

#endif
