/* Computes x * y + z with one rounding, for processors that have no such instruction. */
#ifndef SEGDIST_PLATFORM_SOFTWARE_FMA_H
#define SEGDIST_PLATFORM_SOFTWARE_FMA_H

/* Finite arguments raise neither FE_INVALID nor FE_DIVBYZERO. */
double segdist__software_fma(double x, double y, double z);

#endif
