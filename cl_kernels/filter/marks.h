// Gaps in a segment of samples in a GPU's local memory: marks them, puts fillers in their place,
// and picks each window's quantile from the ranks that a network kept. See Filling in arguments.h.
// The host defines FILLED_RANKS.
#ifndef FILTER_MARKS_H
#define FILTER_MARKS_H

#include "common/group.h"
#include "filter/kept.h"
#include "filter/signal.h"

// Where a sample lies.
INLINE uint sample_slot(uint position);
// The sample to start a word with, so that work-items read different banks.
INLINE uint first_mark(uint word);

INLINE uint low_fillers_among(uint fillers, Filling filling) {
  return (fillers * filling.low_share) >> SHARE_BITS;
}

// The `members` that share a segment call these two together, and the whole work-group meets at
// their barriers. With no words they do nothing.
INLINE void place_fillers(local Real* samples, local const Marks* marks, uint words, uint member,
                          uint members, Filling filling) {
  for (uint word = member; word < words; word += members) {
    uint fillers = marks[word].earlier;
    for (uint left = marks[word].missing; left != 0; left &= left - 1, ++fillers) {
      const bool is_low =
          low_fillers_among(fillers + 1, filling) > low_fillers_among(fillers, filling);
      samples[sample_slot(word * WORD_MARKS + lowest_bit(left))] = is_low ? -INFINITY : INFINITY;
    }
  }
  synchronize();
}

// It sets one more of `marks` than there are words.
INLINE void fill_gaps(local Real* samples, local Marks* marks, uint words, uint member,
                      uint members, Filling filling) {
  for (uint word = member; word < words; word += members) {
    uint missing = 0;
#pragma unroll
    for (uint i = 0; i < WORD_MARKS; ++i) {
      const uint bit = (first_mark(word) ^ i) % WORD_MARKS;
      const Real sample = (samples + sample_slot(word * WORD_MARKS))[sample_slot(bit)];
      if (sample != sample) missing |= 1U << bit;
    }
    marks[word].missing = missing;
  }
  synchronize();
  if (member == 0 && words > 0) {
    uint earlier = 0;
#pragma unroll 8
    for (uint word = 0; word < words; ++word) {
      marks[word].earlier = earlier;
      earlier += popcount(marks[word].missing);
    }
    marks[words].missing = 0;
  }
  synchronize();
  place_fillers(samples, marks, words, member, members, filling);
}

INLINE uint missing_before(Marks marks, uint bit) {
  return marks.earlier + popcount(marks.missing & ((1U << bit) - 1));
}

// The marks of the samples from any position on.
INLINE Marks marks_from(local const Marks* marks, uint position) {
  local const Marks* const word = marks + position / WORD_MARKS;
  const uint bit = position % WORD_MARKS;
  const Marks shifted = {upsample(word[1].missing, word->missing) >> bit,
                         missing_before(*word, bit)};
  return shifted;
}

// Among the missing samples from the `before`-th to just before the `through`-th.
INLINE uint low_fillers_between(uint before, uint through, Filling filling) {
  return low_fillers_among(through, filling) - low_fillers_among(before, filling);
}

// Where a window's quantile lies among the kept ranks.
typedef struct {
  uint count;  // Of its values. With none, the rest means nothing.
  uint place;
  Real weight;  // Of the next rank.
} Pick;

// For the window that starts `offset` samples into `begin`, and ends as far into `end`.
INLINE Pick pick_for(Marks begin, Marks end, uint offset, uint window, Statistic statistic,
                     Filling filling) {
  const uint before = missing_before(begin, offset), through = missing_before(end, offset);
  Pick pick = {window - (through - before)};
  if (filling.is_exact) {
    const uint product = (pick.count - 1) * filling.low_share;
    pick.place = product >> SHARE_BITS;
    pick.weight = (Real)(product % (1U << SHARE_BITS)) * ((Real)1 / (1U << SHARE_BITS));
  } else {
    const Ranks ranks = ranks_by_proportion(statistic, pick.count);
    pick.place = ranks.low;
    pick.weight = weight_of(ranks);
  }
  pick.place += low_fillers_between(before, through, filling) - filling.first_rank;
  return pick;
}

// `is_exact` rules out a weight that has been rounded to 1, which takes further steps.
INLINE Real picked(const Real* kept, uint place, Real weight, bool is_exact) {
  Real low = kept[0], high = kept[FILLED_RANKS > 1];
#pragma unroll
  for (uint i = 1; i < FILLED_RANKS; ++i) {
    low = place >= i ? kept[i] : low;
    if (i + 1 < FILLED_RANKS) high = place >= i ? kept[i + 1] : high;
  }
  const Real mixed = clamped(WEIGHTED(low, high, weight), low, high);
  return weight == 0 ? low : !is_exact && weight == 1 ? INTERPOLATED(low, high, (Real)1) : mixed;
}

#endif
