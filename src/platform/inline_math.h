/* Puts the compiler's own mathematical functions in place of those that serve badly on Windows. */
#ifndef SEGDIST_PLATFORM_INLINE_MATH_H
#define SEGDIST_PLATFORM_INLINE_MATH_H

#include <math.h>

/* Unoptimised code would call MinGW's square root, which works on the x87 and so rounds twice. */
#define sqrt(x) __builtin_sqrt(x)
#define sqrtf(x) __builtin_sqrtf(x)

/* In Microsoft's math.h each of these is a call into the C library, and every query checks its input with
 * them. */
#undef isfinite
#undef isinf
#undef isnan
#undef isgreater
#undef isgreaterequal
#undef isless
#undef islessequal
#undef signbit

#define isfinite(x) __builtin_isfinite(x)
#define isinf(x) __builtin_isinf(x)
#define isnan(x) __builtin_isnan(x)
#define isgreater(x, y) __builtin_isgreater(x, y)
#define isgreaterequal(x, y) __builtin_isgreaterequal(x, y)
#define isless(x, y) __builtin_isless(x, y)
#define islessequal(x, y) __builtin_islessequal(x, y)
#define signbit(x) __builtin_signbit(x)

#endif
