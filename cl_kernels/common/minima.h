// The lesser and the greater of two numbers. With a NaN they may give either operand, so use
// AT_MOST and AT_LEAST where that matters. Unlike fmin and fmax, these are one instruction each on
// a CPU.
#ifndef COMMON_MINIMA_H
#define COMMON_MINIMA_H

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
// See registers.h.
#define MAX_BESIDE(number, a, b, least) MAX(a, b)

#endif
