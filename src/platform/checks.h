/* Assertions and counters of work. They exist only with SEGDIST_INTERNAL_CHECKS, which the project's own test
 * builds define, and they ignore NDEBUG: a user's library never aborts or prints. */
#ifndef SEGDIST_PLATFORM_CHECKS_H
#define SEGDIST_PLATFORM_CHECKS_H

#include <stdint.h>

/* The work that this thread has done. A stage of precision counts once for each vector that enters it. */
typedef struct work_counters {
    uint64_t nodes, leaves;                    /* Nodes and leaves that a walk entered. */
    uint64_t scanned;                          /* Segments measured from each point of a batch's group. */
    uint64_t touches;                          /* Segments tested exactly against a ray or a disc. */
    uint64_t compensated, tripled, expanded;   /* The stages of a cross product. */
    uint64_t comparisons, doubled, multiplied; /* The stages of comparing two distances. */
    /* Cells and edges visited to locate a point, or to build a region. */
    uint64_t cells, edges;
    uint64_t strips;          /* Polygons of a leaf that were tested by their strips. */
    uint64_t outlines, pairs; /* Shapes measured, and their vertex-edge or edge-edge pairs. */
    uint64_t pieces, steps;   /* Pieces of a frame's spline that were refined, and the iterations taken. */
    uint64_t big;             /* Cross and dot products in big numbers. */
    /* What edits handled: boxes and segments written, entries of the table visited, and cache lines copied.
     */
    uint64_t edited;
} work_counters;

#if defined(SEGDIST_INTERNAL_CHECKS)
extern _Thread_local work_counters segdist__work;
_Noreturn void segdist__assertion_failed(const char *file, int line, const char *condition);

#define ASSERT(condition) ((condition) ? (void)0 : segdist__assertion_failed(__FILE__, __LINE__, #condition))
#define COUNT(counter, amount) ((void)(segdist__work.counter += (amount)))
#else
#define ASSERT(condition) ((void)sizeof(!(condition)))
#define COUNT(counter, amount) ((void)0)
#endif

#endif
