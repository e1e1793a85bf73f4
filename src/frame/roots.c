/* A polynomial has no more roots in an interval than its Bernstein coefficients there change sign, and the
 * halves of an interval have no more changes between them than the whole. Rounding keeps the second fact, as
 * an average has the sign of its terms where they agree. So at most MAX_DEGREE intervals are ever in play. */
#include "frame/roots.h"

#include <string.h>

typedef struct bernstein {
    double points[MAX_DEGREE + 1];
    bracket range;
} bernstein;

/* De Casteljau's algorithm. Returns the part before a share of the range, and leaves the rest. */
static bernstein split(bernstein *b, double share) {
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

/* A bit for each step of the coefficients from at most 0 to above it, and one for each step back. */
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
    bernstein b = {.range = {0, 1}}, later[MAX_RISES];
    memcpy(b.points, points, sizeof b.points);
    if (range.high < 1)
        b = split(&b, range.high);
    if (range.low > 0)
        split(&b, range.low / range.high);
    b.range = range, b.points[0] = ends[0], b.points[MAX_DEGREE] = ends[1];

    unsigned count = 0, waiting = 0, rising;
    for (;;) {
        const unsigned changes = sign_changes(&b, &rising);
        const bool is_unsettled = rising != 0 && (changes & (changes - 1)) != 0;
        if (is_unsettled && b.range.high - b.range.low > 0x1p-50) { /* coverage: never false */
            const bernstein before = split(&b, 0.5);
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
