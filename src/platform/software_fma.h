/* A correctly rounded fused multiply-add in integer arithmetic, for MinGW, whose fma() rounds more than once.
 */
#ifndef SEGDIST_PLATFORM_SOFTWARE_FMA_H
#define SEGDIST_PLATFORM_SOFTWARE_FMA_H

double segdist__software_fma(double x, double y, double z);

#endif
