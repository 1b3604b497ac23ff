// A filter of your own that takes every edge, for
//
//     kernel-compare filter --shape 64x4096 --window 9 --median --edge wrap --kernel
//     filter_edges.cl
//
// One work-item makes one output. It sorts its window by insertion as it reads it.

#if CLSIFT_EDGE == CLSIFT_EDGE_SHRINK
// By the number of values in the window.
constant int first_ranks[] = {CLSIFT_FIRST_RANKS};
constant int last_ranks[] = {CLSIFT_LAST_RANKS};
#endif

long wrapped(long position, long period) { return (position % period + period) % period; }

// The sample that stands at a position, which may lie beyond the ends; -1 for none.
long source_of(long position) {
  if (position >= 0 && position < LENGTH) return position;
  if (CLSIFT_EDGE == CLSIFT_EDGE_NEAREST || (CLSIFT_EDGE == CLSIFT_EDGE_MIRROR && LENGTH == 1))
    return position < 0 ? 0 : LENGTH - 1;
  if (CLSIFT_EDGE == CLSIFT_EDGE_WRAP) return wrapped(position, LENGTH);
  if (CLSIFT_EDGE != CLSIFT_EDGE_REFLECT && CLSIFT_EDGE != CLSIFT_EDGE_MIRROR) return -1;
  // Only reflect repeats the samples at the ends.
  const int repeated = CLSIFT_EDGE == CLSIFT_EDGE_REFLECT;
  const long period = 2 * (LENGTH - 1L + repeated);
  const long place = wrapped(position, period);
  return place < LENGTH ? place : period - repeated - place;
}

long start_of_window(long output) {
  if (CLSIFT_EDGE == CLSIFT_EDGE_VALID) return output;
  const long start = output - BEFORE;
  return CLSIFT_EDGE == CLSIFT_EDGE_HOLD ? clamp(start, 0L, (long)LENGTH - WINDOW) : start;
}

kernel void filter(global const INPUT* input, global OUTPUT* output, long rows, long length,
                   long row_stride, long step) {
  const long element = get_global_id(0);
  const long row = step == 1 ? element / CLSIFT_OUTPUT_LENGTH : element % rows;
  const long start = start_of_window(element / step % CLSIFT_OUTPUT_LENGTH);

  OUTPUT sorted[WINDOW];
  int count = 0;
  bool has_result = true;
  for (int i = 0; i < WINDOW; ++i) {
    const long source = source_of(start + i);
    if (source < 0 && CLSIFT_EDGE == CLSIFT_EDGE_SHRINK) continue;
    const OUTPUT value = source < 0 ? CLSIFT_FILL : (OUTPUT)input[row * row_stride + source * step];
    has_result &= value == value;
    int place = count++;
    for (; place > 0 && value < sorted[place - 1]; --place) sorted[place] = sorted[place - 1];
    sorted[place] = value;
  }

#if CLSIFT_EDGE == CLSIFT_EDGE_SHRINK
  const int first = first_ranks[count], last = last_ranks[count];
  has_result &= count >= CLSIFT_MIN_COUNT;
#else
  const int first = FIRST_RANK, last = LAST_RANK;
#endif
  OUTPUT sum = 0;
  for (int rank = first; rank <= last; ++rank) sum += sorted[rank];
  output[element] = has_result ? sum / (last - first + 1) : NAN;
}
