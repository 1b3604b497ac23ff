// Turns the median of each row's steps, the distances between neighbouring samples, into its step
// level. Only a row whose median is 0 has its steps read again.
#ifndef OUTLIERS_STEP_LEVEL_H
#define OUTLIERS_STEP_LEVEL_H

#include "common/group.h"
#include "outliers/levels.h"

// Fewer moves are more likely spikes on a flat signal than rounded noise.
#define FEWEST_MOVES 10

// A work-item tallies one of the `parts` of a row. Neighbouring ones read neighbouring memory.
kernel WORK_GROUP(GROUP_SIZE) void tally_steps(BUFFER(const Key, steps), Rows rows, long parts,
                                               int interleaved, BUFFER(const Real, medians),
                                               BUFFER(StepTally, tallies)) {
  APPLY_OFFSET(steps);
  APPLY_OFFSET(medians);
  APPLY_OFFSET(tallies);
  const long item = get_global_id(0);
  if (item >= rows.count * parts) return;
  const long row = interleaved ? item % rows.count : item / parts;
  if (medians[row] != 0) return;
  const long part = interleaved ? item / rows.count : item % parts;
  const long most = (rows.length + parts - 1) / parts;
  const long first = GROUP_SIZE == 1 ? part * most : part;
  const long stride = GROUP_SIZE == 1 ? 1 : parts;
  const int turns = min((rows.length - first + stride - 1) / stride, most);
  global const Key* const own = steps + row_start(rows, row) + first * rows.step;
  // No step is negative, so its bits are in its order. Less 1, those of 0 come last.
  Key count = 0, moves = 0, smallest = LAST_KEY;
  for (int i = 0; i < turns; ++i) {
    const Key bits = own[i * stride * rows.step];
    count += bits <= bits_of(INFINITY);
    moves += bits - 1 < bits_of(INFINITY);
    smallest = bits - 1 < smallest ? bits - 1 : smallest;
  }
  const StepTally tally = {count, moves, moves > 0 ? smallest + 1 : LAST_KEY};
  tallies[row * parts + part] = tally;
}

// A work-item adds up to TALLIES_JOINED tallies that lie `stride` apart to the first of them. Once
// that leaves one a row, it writes the row's level.
kernel WORK_GROUP(GROUP_SIZE) void join_tallies(long rows, long parts, long stride, long joints,
                                                BUFFER(const Real, medians),
                                                BUFFER(StepTally, tallies), BUFFER(Real, levels)) {
  APPLY_OFFSET(medians);
  APPLY_OFFSET(tallies);
  APPLY_OFFSET(levels);
  const long item = get_global_id(0);
  if (item >= rows * joints) return;
  const long row = item / joints;
  Real level = DIFFERENCE_TO_SIGMA * medians[row];
  if (medians[row] == 0) {
    global StepTally* const own = tallies + row * parts;
    const long first = item % joints * stride * TALLIES_JOINED;
    const long end = min(first + stride * TALLIES_JOINED, parts);
    StepTally sum = {0, 0, LAST_KEY};
    for (long part = first; part < end; part += stride) {
      sum.count += own[part].count;
      sum.moves += own[part].moves;
      sum.smallest_bits = min(sum.smallest_bits, own[part].smallest_bits);
    }
    own[first] = sum;
    if (sum.moves >= FEWEST_MOVES)
      level = real_of(sum.smallest_bits) * sqrt((Real)sum.moves / (Real)sum.count);
  }
  if (joints == 1) levels[row] = level;
}

#endif
