// Any rectangle of 8-bit values whose type is kept, for a CPU. One work-item, alone in its
// work-group, takes tiles in turn. Each column of samples has a histogram of the rows of the
// present windows, and a window's is the sum of its columns'. So an output's time doesn't grow with
// the window, as Perreault and Hebert showed in 2007.
//
// A *coarse* histogram counts the upper four bits, and each of its bins has a *fine* one for the
// lower four. A bin also counts the values of the bins under it, so one comparison finds a rank.
#include "filter2d/load_row.h"

#define MOST_COLUMNS (HISTOGRAM_TILE_WIDTH + LONGEST_SIDE)

typedef uchar16 OfColumn;
typedef ushort16 OfWindow;

// The fine histograms of one coarse bin lie side by side. The coarse ones follow the last.
INLINE global OfColumn* columns_of(global OfColumn* all, int bin) {
  return all + bin * MOST_COLUMNS;
}

// `change` is 1 for a row that enters, and -1 for one that leaves.
NOINLINE void count_row(const Tile* tile, int y, int change, global OfColumn* restrict all) {
  Value row[MOST_COLUMNS];
  load_row(tile, y, row);
  OfColumn from_bin[BINS];
  const OfColumn bins = (OfColumn)(COUNT_UP_16);
  for (int bin = 0; bin < BINS; ++bin)
    from_bin[bin] = as_uchar16(bins >= (uchar)bin) & (uchar)change;
  const int columns = samples_along(tile->x);
  for (int x = 0; x < columns; ++x) {
    columns_of(all, BINS)[x] += from_bin[row[x] / BINS];
    columns_of(all, row[x] / BINS)[x] += from_bin[row[x] % BINS];
  }
}

INLINE OfWindow sum_of(global const OfColumn* columns, int count) {
  OfWindow sum = 0;
  for (int x = 0; x < count; ++x) sum += convert_ushort16(columns[x]);
  return sum;
}

INLINE int bin_of_rank(OfWindow counts, ushort rank) {
  const short16 is_under = counts <= rank;
  return -FOLD_16(+, is_under);
}

// A window's fine histogram is brought up to date only where its rank falls in it.
NOINLINE void filter_row(const Tile* restrict tile, int y, global OfColumn* restrict all,
                         ushort rank) {
  const int window = tile->x.axis.window, outputs = tile->x.outputs, sign_bit = tile->sign_bit;
  const long step = tile->x.axis.output_step;
  global Output* restrict const output = output_at(tile, y, 0);
  global const OfColumn* const coarse_columns = columns_of(all, BINS);
  OfWindow fine[BINS], coarse = sum_of(coarse_columns, window - 1);
  int fine_at[BINS];
  for (int bin = 0; bin < BINS; ++bin) fine_at[bin] = -window;
  for (int x = 0; x < outputs; ++x) {
    coarse += convert_ushort16(coarse_columns[x + window - 1]);
    const int bin = bin_of_rank(coarse, rank);
    const union {
      OfWindow all;
      ushort of[BINS];
    } counts = {coarse};
    const ushort passed = bin > 0 ? counts.of[bin - 1] : 0;
    coarse -= convert_ushort16(coarse_columns[x]);

    global const OfColumn* const columns = columns_of(all, bin);
    OfWindow own;
    if (2 * (x - fine_at[bin]) >= window) {
      own = sum_of(columns + x, window);
    } else {
      own = fine[bin];
      for (int gone = fine_at[bin]; gone < x; ++gone)
        own += convert_ushort16(columns[gone + window]) - convert_ushort16(columns[gone]);
    }
    fine[bin] = own, fine_at[bin] = x;
    output[x * step] = (bin * BINS + bin_of_rank(own, rank - passed)) ^ sign_bit;
  }
}

kernel WHOLE_VECTORS void slide_histograms(JOB_PARAMETERS, BUFFER(OfColumn, workspace)) {
  START_JOB;
  if (get_local_id(0) != 0) return;  // As in bitsets.cl.
  APPLY_OFFSET(workspace);
  workspace += get_group_id(0) * (BINS + 1) * MOST_COLUMNS;
  const ushort rank = ranks_of(statistic, sliding.cells).low;
  for (long number = get_group_id(0); number < tiling.count; number += get_num_groups(0)) {
    const Tile tile = TILE_OF_PARAMETERS(number);
    for (int bin = 0; bin <= BINS; ++bin) {
      for (int x = 0; x < samples_along(tile.x); ++x) columns_of(workspace, bin)[x] = 0;
    }
    for (int y = 0; y < samples_along(tile.y); ++y) {
      count_row(&tile, y, 1, workspace);
      const int top = y - (sliding.y.window - 1);
      if (top < 0) continue;
      filter_row(&tile, top, workspace, rank);
      count_row(&tile, top, -1, workspace);
    }
  }
}
