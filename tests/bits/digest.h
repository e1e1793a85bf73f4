/* A running hash of the answers to each kind of query. */
#ifndef BITS_DIGEST_H
#define BITS_DIGEST_H

#include <segdist/segdist.h>

/* Prints the hash of everything added since the last call. */
void digest_print(const char *queries, const char *input);

void digest_integer(int64_t value);

/* All NaNs count as one, since their payloads are free to differ. */
void digest_double(double value);

void digest_point(segdist_point point);

/* Ends the program unless the status is SEGDIST_OK, so that builds cannot agree by all refusing. */
void require_ok(segdist_status status);

#endif
