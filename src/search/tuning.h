/* The searches' thresholds. They change speed, and never an answer. */
#ifndef SEGDIST_SEARCH_TUNING_H
#define SEGDIST_SEARCH_TUNING_H

enum { MAX_LISTED = 64 };
enum { FEW_LEAVES = 4 };
enum { FEW_NODES = 1 };
#define ALIKE_SHARE 0.98F
enum { MAX_VISITS = 48 };
enum { MAX_WANTED = 12 };
enum { FEW_OVERLAPS = 2 };
#define SINGLE_WORK (1600 / LANES + 200)
#define WAVE_WORK (SINGLE_WORK / 2)
#define LEAF_WORK (1200 / LANES + 200)
#define SCAN_WORK (32 / LANES + 8)
enum { BOX_WORK = 20 };
enum { TIE_WORK = 150 };
#define MOST_CREDIT (4 * PACKET_SIZE * SINGLE_WORK)
#define CREDIT_A_POINT (SINGLE_WORK / 8)
enum { LONGEST_PAUSE = 8 };
enum { MIN_GROUP = 6 };
enum { LEAST_CLOSE = 32 };
#define GROUP_DIAGONALS 2.0
#define DISTANCE_SHARE 0.25
enum { MIN_WAVE = 4 };
enum { LEAST_FETCHED = 4096 };
enum { LEAVES_A_POINT = 24 };
enum { MAX_FINDS = 256 };
enum { MAX_CONTENDERS = 8 };

enum { MIN_FAN = 4 };
#define RAY_WORK (800 / LANES + 200)
#define FAN_LEAF_WORK (800 / LANES)
enum { FAN_SCAN_WORK = 30 };
enum { MIN_SORTED_FOR_CASTS = 16384 };
enum { MAX_DOUBTS = 32 };
enum { POSE_STEPS = 24 };
enum { MIN_SORTED = 512 };
enum { MIN_SORTED_LEAVES = 5 };
enum { POINTS_PER_SEGMENT = 24 };
enum { MIN_SLAB = 4096 };
enum { MAX_SMALL_SLAB = 32768 };
enum { CROWDED = 128 };
enum { POINTS_A_DIGIT = 8 };
enum { SEARCHES_A_THREAD = 4096 };
enum { STATIONS_A_THREAD = 8192, LOCATIONS_A_THREAD = 16384, EXTENTS_A_THREAD = 128 };

#endif
