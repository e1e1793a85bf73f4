/* The searches' thresholds. They change speed, and never an answer.
 *
 * Each figure comes from timing the library with that one value changed, with AVX2, on the real maps of
 * docs/performance.md and on the tiles of the `cliffs` benchmark. The suite that shows a threshold is named
 * beside it. "Level" means that the mean over those maps moved by under 2%. */
#ifndef SEGDIST_SEARCH_TUNING_H
#define SEGDIST_SEARCH_TUNING_H

/* One point (suites `index` and `queries`). */

/* Up to this k, the nearest are kept in a sorted list and not a heap. On maps the two break even between 128
 * and 400. The heap comes sooner because a list takes time in k^2 if segments arrive in a poor order. */
enum { MAX_LISTED = 64 };

/* Children are entered nearest first until only this many leaves, or nodes, are left within reach. Those are
 * then taken in stored order, which needs no choosing. It is level from 0 to 16 leaves, and from 0 to 4
 * nodes. */
enum { FEW_LEAVES = 4, FEW_NODES = 1 };

/* Leaves are also taken in stored order once the nearest that is left has this share of the reach, as round
 * the centre of a circle. They will all be entered anyway. On maps it is level from 0.5 up. */
#define ALIKE_SHARE 0.98F

/* A search notes this many leaves that may hold the nearest, and then falls back on doubles. It is level from
 * 4 to 200, so the room is for inputs with many ties. */
enum { MAX_VISITS = 48 };

/* A shortlist in floats serves up to this k, in 0.6 to 0.8 of the time of doubles. It holds 16 segments, and
 * the other four places are for ties. */
enum { MAX_WANTED = 12 };

/* A shortlist with more overlapping bounds than this is ranked again in doubles. With 0, maps take 3% longer;
 * with 16, turned tiles take 2.6 times as long. */
enum { FEW_OVERLAPS = 2 };

/* A filtered search gives way to doubles after this many doubts. With 8, tiles take a fifth longer, and more
 * than 32 gains nothing (suite `filters`). */
enum { MAX_DOUBTS = 32 };

/* Packets of points (suites `index` and `cliffs`). */

/* A group's walk keeps account of its work, and gives up when single searches would have been cheaper. These
 * are the costs, in about processor cycles, of: one point alone, and in a wave; entering a leaf; scanning one
 * segment for a vector of points; bounding a box for one; and settling a tie. Halving or doubling any one is
 * level, and costs the worst map a third at most. */
#define SINGLE_WORK (1600 / LANES + 200)
#define WAVE_WORK (SINGLE_WORK / 2)
#define LEAF_WORK (1200 / LANES + 200)
#define SCAN_WORK (32 / LANES + 8)
enum { BOX_WORK = 20, TIE_WORK = 150 };

/* Groups may overspend by what earlier ones have saved, up to the first of these. Each point that is searched
 * alone adds the second, so that groups are tried again. A quarter of the first costs uniform points on a
 * coast 12%, and more gains nothing. The second is level from 0 to half of SINGLE_WORK. */
#define MOST_CREDIT (4 * PACKET_SIZE * SINGLE_WORK)
#define CREDIT_A_POINT (SINGLE_WORK / 8)

/* After groups have failed, up to this many packets do not try one. With 0, turned tiles take 8% longer; with
 * 32, uniform points on a coast take half as long again. */
enum { LONGEST_PAUSE = 8 };

/* A group needs at least this many points. It is level from 2 to 24, and never forming one takes points in
 * order up to 2.5 times as long. */
enum { MIN_GROUP = 6 };

/* A group is worth its walk if this many of a packet's 64 points are close to its centre. Otherwise a wave
 * takes them. With 16, shuffled points on roads take a third longer; with 48, uniform points on a coast a
 * fifth. */
enum { LEAST_CLOSE = 32 };

/* A group takes the points within this many diagonals of the first leaf that its centre reaches. The square
 * of that radius grows by DISTANCE_SHARE of the squared distance to the leaf. They are level from 1 to 4, and
 * from 0 to 1. */
#define GROUP_DIAGONALS 2.0
#define DISTANCE_SHARE 0.25

/* A wave needs this many points. It breaks even with single searches between 6 and 12. */
enum { MIN_WAVE = 6 };

/* A wave prefetches on a level that has this many segments or children. Never prefetching costs 3% on the
 * maps, and a third on tiles. Always prefetching gains nothing. */
enum { LEAST_FETCHED = 4096 };

/* A wave gives up after this many leaves a point. With 3, uniform points on roads take 14% longer; from 6 up
 * it is level. */
enum { LEAVES_A_POINT = 24 };

/* It also gives up with more than this many leaves that may hold an answer. With 128, points on roads take up
 * to 17% longer, and more than 256 gains nothing. */
enum { MAX_FINDS = 256 };

/* A wave breaks the ties of all its points together, in rounds, among up to this many segments each. Without
 * the rounds, or with 2, tiles take 1.9 to 2.6 times as long. From 4 up it is level. */
enum { MAX_CONTENDERS = 8 };

/* Rays and poses (suites `casts` and `poses`). */

/* Rays from one point share a walk if there are this many. That breaks even at 3. */
enum { MIN_FAN = 4 };

/* A fan keeps account as a group does, with these costs of one ray alone, of entering a leaf, and of scanning
 * a segment. Fans take 7% longer if the first is halved, 6% if the second is quadrupled, and 28% if the third
 * is. Erring as far the other way is level. */
#define RAY_WORK (800 / LANES + 200)
#define FAN_LEAF_WORK (800 / LANES)
enum { FAN_SCAN_WORK = 30 };

/* Scattered rays are sorted on a map of this many segments. That breaks even at 8,000. */
enum { MIN_SORTED_FOR_CASTS = 16384 };

/* A call for one pose may enter this many leaves and test this many segments, in all, before it goes to a
 * packet. For shapes that meet something, the short route was the faster at every size, so this only bounds
 * the work that is wasted if it fails. */
enum { POSE_STEPS = 24 };

/* Sorting a batch (suites `batch` and `index`). */

/* A shuffled batch is sorted from this many points. On maps that fit the cache, that costs a tenth here,
 * breaks even at about 1,500, and saves up to a third at 8,000. */
enum { MIN_SORTED = 512 };

/* It is sorted only on a map of this many leaves. With 2 that breaks even, and with 3 it saves a third. */
enum { MIN_SORTED_LEAVES = 3 };

/* A batch is sorted in slabs of this many points for each segment, but no fewer than MIN_SLAB. With 6 points,
 * maps take 4% longer, and 96 would save 2% for four times the memory. MIN_SLAB is level from 512 to 32,768.
 */
enum { POINTS_PER_SEGMENT = 24, MIN_SLAB = 4096 };

/* A slab up to this size is sorted and answered by one thread, while it is in the cache. It is level from
 * 4,096 to 262,144. */
enum { MAX_SMALL_SLAB = 32768 };

/* A cell of the sort with more points than this is sorted again. With 1,024, tiles take a third longer, and
 * 16 gains nothing. */
enum { CROWDED = 128 };

/* The sort divides until a cell has about this many points. It is level from 1 to 64. */
enum { POINTS_A_DIGIT = 8 };

/* Threads (suite `threads`). A batch gets a thread for each so many elements. Two threads break even with one
 * at a batch of 4,000 to 20,000 searches, 12,000 stations or 6,000 locations. An extent costs about thirty
 * searches. */
enum {
    SEARCHES_A_THREAD = 4096,
    STATIONS_A_THREAD = 8192,
    LOCATIONS_A_THREAD = 8192,
    EXTENTS_A_THREAD = 128
};

#endif
