/* x * y + z, rounded once, in integer arithmetic: slower than software_fma.c, but right for any exponents. */
#ifndef SEGDIST_PLATFORM_INTEGER_FMA_H
#define SEGDIST_PLATFORM_INTEGER_FMA_H

/* Neither x nor y is 0. */
double segdist__integer_fma(double x, double y, double z);

#endif
