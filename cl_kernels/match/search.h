// The kernel of every variant.
// A team of TEAM work-items takes one query and one segment of the rows, and its members take turns
// at the steps. Adjacent teams take adjacent queries, so that they find the segment in the cache.
#include "common/search/seat.h"
#include "match/query.h"

// The variant's own: a bit for each row of one step.
INLINE Words matching_rows(const Query* query, int step);

// Words whose lowest `count` bits are set, with `count` clamped to the rows in a word.
INLINE Words low_bits(Ints count) {
  const Words bits = IN_LANES(as_uint)(clamp(count, (Ints)0, (Ints)ROWS_PER_WORD));
  // In two halves, since a shift by 32 would wrap.
  return (((Words)1 << (bits / 2)) << (bits - bits / 2)) - 1;
}

INLINE Words count_rows(Words matches) {
  return ROWS_PER_WORD == 1 ? matches : count_bits(matches);
}

INLINE int first_row(Words matches) {
  uint words[LANES];
  store_lanes(matches, words);
  int first = NO_HIT;
#pragma unroll
  for (int lane = LANES - 1; lane >= 0; --lane) {
    if (words[lane] != 0) first = lane * ROWS_PER_WORD + lowest_bit(words[lane]);
  }
  return first;
}

// Searches rows `begin` to `end` - 1 of the segment.
INLINE Tally search_rows(const Query* query, int member, int begin, int end, int output) {
  const int whole_steps = end / STEP_ROWS;
  Words counts = 0;
  for (int step = begin / STEP_ROWS + member; step * STEP_ROWS < end; step += TEAM) {
    // Steps that lie wholly in the range need no mask.
    if (step * STEP_ROWS >= begin) {
      if (output == OUTPUT_COUNT) {
#if UNROLL_STEPS
#pragma unroll 4
#endif
        for (; step < whole_steps; step += TEAM) counts += count_rows(matching_rows(query, step));
      } else {
        for (; step < whole_steps; step += TEAM) {
          const Words matches = matching_rows(query, step);
          if (FOLD_LANES(|, matches) != 0) {
            const Tally tally = {1, step * STEP_ROWS + first_row(matches)};
            return tally;
          }
        }
      }
      if (step * STEP_ROWS >= end) break;
    }
    const Ints rows = step * STEP_ROWS + LANE_NUMBERS * ROWS_PER_WORD;
    const Words matches =
        matching_rows(query, step) & low_bits(end - rows) & ~low_bits(begin - rows);
    if (output != OUTPUT_COUNT && FOLD_LANES(|, matches) != 0) {
      const Tally tally = {1, step * STEP_ROWS + first_row(matches)};
      return tally;
    }
    counts += count_rows(matches);
  }
  const Tally tally = {FOLD_LANES(+, counts), NO_HIT};
  return tally;
}

// `index` points to row `split.origin`. Without ranges, `range_rows` has a count of 0.
kernel WORK_GROUP(GROUP_SIZE) void search(Split split, BUFFER(const Words, index), long pitch,
                                          BUFFER(const uint2, terms), BUFFER(const long, ranges),
                                          Rows range_rows, BUFFER(Tally, tallies),
                                          BUFFER(uchar, output), Rows output_rows) {
  APPLY_OFFSET(index);
  APPLY_OFFSET(terms);
  APPLY_OFFSET(ranges);
  APPLY_OFFSET(tallies);
  APPLY_OFFSET(output);
  split.team = TEAM;
  split.teams = GROUP_SIZE / TEAM;
  local Tally shared[GROUP_SIZE];
  clear_tallies(shared);
  const Seat seat = find_seat(split, false);
  const Unit unit = find_unit(split, seat.unit);
  const long place = unit.line * output_rows.strides[0];

  Tally tally = {0, NO_HIT};
  if (seat.has_work && !is_settled(split, output, place)) {
    int begin = 0;
    int end = unit.length;
    if (range_rows.count > 0) {
      global const long* range = ranges + unit.line * range_rows.strides[0];
      const long origin = split.origin + unit.begin;
      begin = clamp(range[0], origin, origin + unit.length) - origin;
      end = clamp(range[range_rows.step], origin, origin + unit.length) - origin;
    }
    if (begin < end) {
      Query query;
      query.index = index + unit.begin / STEP_ROWS;
      query.pitch = pitch;
#pragma unroll
      for (int t = 0; t < TERMS; ++t) {
        const uint2 term = terms[unit.line * TERMS + t];
        query.keys[t] = term.x;
        query.masks[t] = term.y;
      }
      tally = search_rows(&query, seat.member, begin, end, split.output);
    }
  }
  tally = join_tallies(shared, seat, tally, split.output);
  if (seat.has_work && seat.member == 0) {
    store_tally(split, unit.line, unit.segment, tally, tallies, output, place);
  }
}
