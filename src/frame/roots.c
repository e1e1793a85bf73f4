/* Isolating roots by subdivision in the Bernstein basis. An interval is halved until its coefficients change
 * sign at most once, or never rise through zero.
 *
 * A polynomial has no more roots in an interval than its Bernstein coefficients there have changes of sign,
 * and the two halves of an interval have no more changes between them than the whole has. The second fact
 * survives rounding, because an average of two numbers of the same sign has that sign. So at most MAX_DEGREE
 * intervals have a change of sign at any time, and at most MAX_RISES have a rise. */
#include "frame/roots.h"

#include <string.h>

typedef struct bernstein {
    double points[MAX_DEGREE + 1];
    bracket range;
} bernstein;

/* Splits *b at a share of its range, by de Casteljau's algorithm. Returns the first part, and leaves the
 * second in *b. */
static bernstein split_bernstein(bernstein *b, double share) {
    const double at = b->range.low + share * (b->range.high - b->range.low);
    bernstein before = {.range = {b->range.low, at}};
    b->range.low = at;
    for (unsigned round = 0; round <= MAX_DEGREE; round++) {
        before.points[round] = b->points[0];
        for (unsigned i = 0; i < MAX_DEGREE - round; i++)
            b->points[i] = (1 - share) * b->points[i] + share * b->points[i + 1];
    }
    return before;
}

/* Returns a mask whose bit i is set if exactly one of the coefficients i and i + 1 is positive. *rising gets
 * the bits at which the later coefficient is the positive one. */
INLINE unsigned sign_changes(const bernstein *b, unsigned *rising) {
    unsigned positive = 0;
    UNROLLED
    for (unsigned i = 0; i <= MAX_DEGREE; i++)
        positive |= (unsigned)(b->points[i] > 0) << i;
    const unsigned changes = (positive ^ positive >> 1) & ((1U << MAX_DEGREE) - 1);
    *rising = changes & ~positive;
    return changes;
}

unsigned segdist__find_rises(const double points[MAX_DEGREE + 1], bracket range, const double ends[2],
                             bracket rises[MAX_RISES]) {
    ASSERT(range.low < range.high);
    bernstein b = {.range = {0, 1}};
    bernstein later[MAX_RISES];
    memcpy(b.points, points, sizeof b.points);
    if (range.high < 1)
        b = split_bernstein(&b, range.high);
    if (range.low > 0)
        split_bernstein(&b, range.low / range.high);
    b.range = range;
    b.points[0] = ends[0];
    b.points[MAX_DEGREE] = ends[1];

    unsigned count = 0;
    unsigned waiting = 0;
    unsigned rising;
    for (;;) {
        const unsigned changes = sign_changes(&b, &rising);
        /* Clearing the lowest bit of `changes` leaves something only if there are two changes or more. */
        const bool is_unsettled = rising != 0 && (changes & (changes - 1)) != 0;
        if (is_unsettled && b.range.high - b.range.low > 0x1p-50) { /* coverage: never false */
            const bernstein before = split_bernstein(&b, 0.5);
            sign_changes(&b, &rising);
            ASSERT(rising == 0 || waiting < MAX_RISES);
            if (rising != 0)
                later[waiting++] = b;
            b = before;
            continue;
        }
        if (b.points[0] <= 0 && b.points[MAX_DEGREE] > 0) {
            ASSERT(count < MAX_RISES);
            rises[count++] = b.range;
        }
        if (waiting == 0)
            return count;
        b = later[--waiting];
    }
}
