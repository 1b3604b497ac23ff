// A filter of your own, for
//
//     kernel-compare filter --shape 1024x4096 --window 9 --median --kernel filter.cl
//
// One work-item makes one output. It finds each sample's rank by counting the samples below it, and
// averages those whose ranks are kept.

// b a | a b c d | d c
long reflected(long position, long length) {
  while (position < 0 || position >= length) {
    position = position < 0 ? -1 - position : 2 * length - 1 - position;
  }
  return position;
}

kernel void filter(global const INPUT* input, global OUTPUT* output, long rows, long length,
                   long row_stride, long step) {
  const long element = get_global_id(0);
  const long position = element / step % length;
  global const INPUT* signal = input + (element - position * step);

  OUTPUT window[WINDOW];
  bool has_nan = false;
  for (int i = 0; i < WINDOW; ++i) {
    window[i] = signal[reflected(position - BEFORE + i, length) * step];
    has_nan |= window[i] != window[i];
  }

  OUTPUT sum = 0;
  for (int i = 0; i < WINDOW; ++i) {
    int rank = 0;
    for (int j = 0; j < WINDOW; ++j) rank += j < i ? window[j] <= window[i] : window[j] < window[i];
    sum += rank >= FIRST_RANK && rank <= LAST_RANK ? window[i] : 0;
  }
  output[element] = has_nan ? NAN : sum / (LAST_RANK - FIRST_RANK + 1);
}
