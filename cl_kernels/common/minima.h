// Minima and maxima that give `b` where there is a NaN. Unlike fmin and fmax, they are one
// instruction each on a CPU.
#ifndef COMMON_MINIMA_H
#define COMMON_MINIMA_H

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#endif
