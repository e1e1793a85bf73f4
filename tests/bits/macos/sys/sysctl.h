/* The part of macOS's header that the library uses. avx512.c defines it. */
#ifndef SEGDIST_TESTS_SYSCTL_H
#define SEGDIST_TESTS_SYSCTL_H

#include <stddef.h>

int sysctlbyname(const char *name, void *value, size_t *size, void *new_value, size_t new_size);

#endif
