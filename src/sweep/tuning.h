/* The sweeps' thresholds. They change speed, and never an answer. */
#ifndef SEGDIST_SWEEP_TUNING_H
#define SEGDIST_SWEEP_TUNING_H

/* A trajectory is taken a leg at a time, and a leg is divided into runs of steps. The eight poses of a run,
 * and the eight runs of a leg, are each a whole number of vectors on every instruction set. */
enum { RUN_POSES = 8, RUN_STEPS = RUN_POSES - 1, LEG_RUNS = 8, LEG_STEPS = LEG_RUNS * RUN_STEPS };

/* This many candidates are listed before any is tested. A vehicle's leg has a few. More take another round,
 * in which the earliest collision so far rules out the later steps. */
enum { MAX_CANDIDATES = 64 };

/* After this many leaves, a walk sets the leg's own box against the nodes, and not just an upright one around
 * it. That costs three times as much a node, which a leg of a race track, with about five leaves, does not
 * repay. */
enum { LOOSE_LEAVES = 8 };

/* A walk that passes this many leaves starts again with half of its leg, whose box may cover a quarter as
 * much, and may hold the collision. By then it has cost several times what starting again does. */
enum { CROWDED_LEAVES = 32 };

/* A step is divided no finer than this. It bounds the walks that long segments beside the path can cause, and
 * leaves a quarter of a metre in a step of a kilometre. */
#define SHORTEST_PART 0x1p-12

/* A trajectory takes about as long as sixteen of the searches that SEARCHES_A_THREAD counts. */
enum { SWEEPS_A_THREAD = 256 };

/* The table of the others gets one leg more than fits in this many bytes. Later legs are bounded as they are
 * met. It holds 1,000 others for 8,000 poses. */
enum { MAX_TABLE_SIZE = 1 << 26 };

#endif
