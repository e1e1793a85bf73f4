/* Computes x * y + z with one rounding, in integer arithmetic. It is slower than software_fma.c, but is right
 * for any exponents. */
#ifndef SEGDIST_PLATFORM_INTEGER_FMA_H
#define SEGDIST_PLATFORM_INTEGER_FMA_H

/* Neither x nor y may be 0. */
double segdist__integer_fma(double x, double y, double z);

#endif
