// The minimum, the maximum and the plain mean on a GPU, in a time that hardly depends on the
// window. A work-item makes ITEM_WORDS neighbouring outputs as scans.cl does: each window is a
// suffix of its *left* samples, a middle, and a prefix of its *right* samples. A team follows one
// signal, and moves those samples through local memory. The middle comes from a family of
// work-items: from the left samples of those after, the core that all share, and the right samples
// of those before.
//
// A very long core is mostly joined from the summaries of blocks, which are as long as a team's
// outputs.
#include "common/group.h"
#include "common/team.h"
#include "filter/general/summaries.h"

#define TILE_WORD Real
#define ITEM_LOG2 ITEM_SCAN_LOG2
#include "common/tile.h"

// Samples that are loaded at once where some are padding.
#define PADDED_BURST 4

typedef char a_summary_fits_its_room[sizeof(Summary) <= SUMMARY_VALUES * sizeof(Real) ? 1 : -1];

#define JOB_PARAMETERS                                                                          \
  BUFFER(const Input, input), Rows input_rows, BUFFER(Real, output), Rows output_rows,          \
      BUFFER(const uchar, gaps), BUFFER(Summary, blocks), Sliding sliding, Statistic statistic, \
      ScanTiling tiling

// What a team works on.
typedef struct {
  Team team;
  long row;
  long column_tile;
  long first_output;
  int outputs;  // None past the last signal, which the team then reads again.
  global const Input* signal;
  Rows rows;
  Sliding sliding;
  Real sign;
} Seat;

INLINE Seat seat_of(global const Input* input, Rows rows, long length, Sliding sliding,
                    Statistic statistic, ScanTiling tiling) {
  const Team team = team_of(tiling.rows, tiling.columns, tiling.interleaved);
  const TeamPlace place =
      team_place(team, tiling.rows, tiling.row_tiles, tiling.column_tiles, tiling.interleaved);
  const long row = min(place.row, rows.count - 1);
  const long first_output = place.column_tile * team.size * ITEM_WORDS;
  const int outputs =
      place.row == row ? min(length - first_output, (long)team.size * ITEM_WORDS) : 0;
  const Seat seat = {team,         row,     place.column_tile,
                     first_output, outputs, input + row_start(rows, row),
                     rows,         sliding, sign_for(statistic)};
  return seat;
}

// Whether the team has an output to compute: with a buffer of gaps, only if one is marked.
INLINE bool is_wanted(const Seat* seat, global const uchar* gaps, Rows output_rows) {
  if (gaps == 0) return true;
  uint marks = 0;
  for (int index = 0; index < seat->outputs; index += GAP_SEGMENT)
    marks |= gaps[gap_index(output_rows, seat->row, seat->first_output + index)];
  return marks != 0;
}

// Positions count from the first sample of the team's first window.
INLINE long origin_of(const Seat* seat) { return seat->first_output - seat->sliding.lead; }

// Loads `count` samples that lie `stride` apart, all at once, and NaN for the rest of ITEM_WORDS.
INLINE void load_words(const Seat* seat, int first, int stride, int count, Real* samples) {
  const long position = origin_of(seat) + first, step = seat->rows.step;
  if (position >= 0 && position + (count - 1) * stride < seat->rows.length) {
    global const Input* source = seat->signal + position * step;
#pragma unroll
    for (int i = 0; i < ITEM_WORDS; ++i, source += stride * step)
      samples[i] = i < count ? (Real)*source : NAN;
    return;
  }
  // Registers have no run-time index, so each turn moves the samples down.
#pragma unroll
  for (int i = 0; i < ITEM_WORDS; ++i) samples[i] = NAN;
#pragma unroll 1
  for (int done = 0; done < ITEM_WORDS; done += PADDED_BURST) {
#pragma unroll
    for (int i = 0; i < ITEM_WORDS - PADDED_BURST; ++i) samples[i] = samples[i + PADDED_BURST];
    long sources[PADDED_BURST];
#pragma unroll
    for (int i = 0; i < PADDED_BURST; ++i) {
      sources[i] = position + (done + i) * stride;
      if (done + i < count && (ulong)sources[i] >= (ulong)seat->rows.length)
        sources[i] = padding_source(sources[i], seat->rows.length, seat->sliding.edge);
    }
#pragma unroll
    for (int i = 0; i < PADDED_BURST; ++i) {
      samples[ITEM_WORDS - PADDED_BURST + i] = done + i >= count ? NAN
                                               : sources[i] < 0  ? fill_value(seat->sliding)
                                                                 : seat->signal[sources[i] * step];
    }
  }
}

// Of the positions from `first` to just before `end` that lie `stride` apart, a power of two.
INLINE Summary summarize(const Seat* seat, int first, int end, int stride) {
  Scan scan = scan_from(empty_summary());
#pragma unroll 1
  for (; first < end; first += ITEM_WORDS * stride) {
    Real samples[ITEM_WORDS];
    load_words(seat, first, stride, min(((end - first - 1) >> lowest_bit(stride)) + 1, ITEM_WORDS),
               samples);
#pragma unroll
    for (int i = 0; i < ITEM_WORDS; ++i) take_sample(&scan, samples[i], seat->sign, i);
  }
  return summary_of(scan);
}

// Takes a work-item from every `team.size`-th sample of the team's to neighbouring ones.
INLINE void regroup(Real* samples, Team team, local Real* segment) {
#pragma unroll
  for (int i = 0; i < ITEM_WORDS; ++i) segment[TILE_SLOT(team.member + i * team.size)] = samples[i];
  synchronize();
  // PoCL would repeat plain loads after the segment has been overwritten.
  local volatile Real* const own = segment + TILE_SLOT(team.member * ITEM_WORDS);
#pragma unroll
  for (int i = 0; i < ITEM_WORDS; ++i) samples[i] = own[i];
}

// Joins `as_left` of the later members of a family with `as_right` of the earlier ones, as a tree.
INLINE Summary join_others(Summary as_left, Summary as_right, Team team, uint family,
                           local Summary* slots) {
  const uint item = get_local_id(0);
  Summary others = empty_summary();
  uint distance = 1;
  do {
    slots[item] = as_left;
    slots[GROUP_SIZE + item] = as_right;
    synchronize();
    if (distance < family) {
      const uint partner = item ^ (distance * team.step);
      const Summary left = slots[partner], right = slots[GROUP_SIZE + partner];
      others = joined(others, partner > item ? left : right);
      as_left = joined(as_left, left);
      as_right = joined(as_right, right);
    }
    synchronize();
  } while ((distance *= 2) < family);
  return others;
}

INLINE Real result_of(Summary window, Needs needs, int position, Real sign) {
  return window.count >= values_needed(needs, position) ? statistic_of(window, sign) : NAN;
}

INLINE void store_output(const Seat* seat, int index, Real result, global Real* output, long step) {
  const long own = seat->first_output + index;
  output[own * step] = final_value(result, seat->signal, seat->rows, seat->sliding, own);
}

// Its column tiles are the blocks, of which the first follows the first team's left samples.
kernel WORK_GROUP(GROUP_SIZE) void summarize_blocks(JOB_PARAMETERS) {
  local Summary slots[GROUP_SIZE];
  if (tiling.rows == 0) return;
  APPLY_OFFSET(input);
  APPLY_OFFSET(blocks);
  const Seat seat = seat_of(input, input_rows, LONG_MAX, sliding, statistic, tiling);
  const Team team = seat.team;
  const int length = team.size * ITEM_WORDS;
  const Summary own = summarize(&seat, length + team.member, 2 * length, team.size);
  TEAM_REDUCE(team, slots, own, joined);
  if (team.member == 0 && seat.outputs > 0)
    blocks[seat.row * tiling.blocks + seat.column_tile] = slots[first_member(team)];
  CLOSING_BARRIER;
}

kernel WORK_GROUP(GROUP_SIZE) void scan_in_teams(JOB_PARAMETERS, local Real* tile) {
  local Summary slots[2 * GROUP_SIZE];
  SHARED uint any_wanted;
  if (tiling.rows == 0) return;
  APPLY_OFFSET(input);
  APPLY_OFFSET(output);
  APPLY_OFFSET(blocks);
  const Seat seat = seat_of(input, input_rows, output_rows.length, sliding, statistic, tiling);
  if (!group_max(is_wanted(&seat, APPLY_OFFSET(gaps), output_rows), &any_wanted)) return;
  const Team team = seat.team;
  const int window = sliding.window;
  local Real* const segment = tile + team.number * tiling.pitch;
  Real left[ITEM_WORDS], right[ITEM_WORDS];
  load_words(&seat, team.member, team.size, ITEM_WORDS, left);
  load_words(&seat, window + team.member, team.size, ITEM_WORDS, right);

  const int member = team.member % (uint)tiling.family, windows = tiling.family * ITEM_WORDS;
  const int first = (team.member - member) * ITEM_WORDS;
  const int whole_blocks = tiling.blocks > 0 ? window / windows - 1 : 0;
  Scan cores = scan_from(summarize(&seat, first + (1 + whole_blocks) * windows + member,
                                   first + window, tiling.family));
  for (int block = member; block < whole_blocks; block += tiling.family)
    take_summary(&cores, blocks[seat.row * tiling.blocks + seat.column_tile + block]);
  const Summary core = summary_of(cores);

  regroup(left, team, segment);
  synchronize();
  regroup(right, team, segment);
  Scan all_left = scan_from(core), all_right = scan_from(core);
#pragma unroll
  for (int i = 0; i < ITEM_WORDS; ++i) {
    take_sample(&all_left, left[i], seat.sign, i);
    take_sample(&all_right, right[i], seat.sign, i);
  }
  Scan scan = scan_from(joined(
      core, join_others(summary_of(all_left), summary_of(all_right), team, tiling.family, slots)));

  Summary suffixes[ITEM_WORDS];
#pragma unroll
  for (int i = 0; i < ITEM_WORDS; ++i) {
    take_sample(&scan, left[ITEM_WORDS - 1 - i], seat.sign, i);
    suffixes[ITEM_WORDS - 1 - i] = summary_of(scan);
  }
  const Needs needs = needs_from(origin_of(&seat) + team.member * ITEM_WORDS, input_rows.length,
                                 sliding, statistic);
  local Real* const own = segment + TILE_SLOT(team.member * ITEM_WORDS);
  scan = scan_from(empty_summary());
#pragma unroll
  for (int i = 0; i < ITEM_WORDS; ++i) {
    const Summary all = joined(suffixes[i], summary_of(scan));
    take_sample(&scan, own[i], seat.sign, i);
    own[i] = result_of(all, needs, i, seat.sign);
  }
  synchronize();
  output += row_start(output_rows, seat.row);
#pragma unroll 4
  for (int i = team.member; i < seat.outputs; i += team.size)
    store_output(&seat, i, segment[TILE_SLOT(i)], output, output_rows.step);
  CLOSING_BARRIER;
}

// Windows under ITEM_WORDS share nothing.
kernel WORK_GROUP(GROUP_SIZE) void scan_narrow_windows(JOB_PARAMETERS) {
  if (tiling.rows == 0) return;
  APPLY_OFFSET(input);
  APPLY_OFFSET(output);
  const Seat seat = seat_of(input, input_rows, output_rows.length, sliding, statistic, tiling);
  if (!is_wanted(&seat, APPLY_OFFSET(gaps), output_rows)) return;
  const Needs needs = needs_from(origin_of(&seat), input_rows.length, sliding, statistic);
  const int window = sliding.window;
  output += row_start(output_rows, seat.row);
  for (int first = seat.team.member; first < seat.outputs; first += seat.team.size) {
    const long position = origin_of(&seat) + first;
    Scan scan = scan_from(empty_summary());
    if (position >= 0 && position + window <= input_rows.length) {
      global const Input* source = seat.signal + position * input_rows.step;
#pragma unroll 4
      for (int i = 0; i < window; ++i, source += input_rows.step)
        take_sample(&scan, *source, seat.sign, 1);
    } else {
      for (int i = 0; i < window; ++i)
        take_sample(&scan, padded_sample(seat.signal, input_rows, sliding, position + i), seat.sign,
                    1);
    }
    store_output(&seat, first, result_of(summary_of(scan), needs, first, seat.sign), output,
                 output_rows.step);
  }
}
