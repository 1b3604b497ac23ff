// A set of ranks as a bitset, for one work-item. A summary, with a bit for each word that is not
// empty, lets a cursor hop over wide gaps; and an outline, which is the summary's summary, over the
// widest.
#ifndef FILTER_GENERAL_RANK_SET_H
#define FILTER_GENERAL_RANK_SET_H

#include "filter/signal.h"

typedef struct {
  global ulong* words;
  global ulong* summary;
  global ulong* outline;
} RankSet;

// OpenCL takes a shift count modulo 64, so a rank is also its own place in a word.

INLINE ulong lowest_member(ulong word) { return popcount(~word & (word - 1)); }
INLINE ulong highest_member(ulong word) { return 63 - clz(word); }

INLINE RankSet empty_set(global ulong* memory, uint ranks) {
  for (uint i = 0; i < ALL_SET_WORDS(ranks); ++i) memory[i] = 0;
  global ulong* const summary = memory + SET_WORDS(ranks);
  const RankSet set = {memory, summary, summary + SUMMARY_WORDS(ranks)};
  return set;
}

INLINE bool is_member(RankSet set, ulong rank) { return (set.words[rank / 64] >> rank) % 2; }

// For a word that has just become empty, or stopped being so.
INLINE void toggle_word(RankSet set, ulong index) {
  const ulong before = set.summary[index / 64], after = before ^ (1UL << index);
  set.summary[index / 64] = after;
  if (min(before, after) == 0) set.outline[index / 4096] ^= 1UL << (index / 64);
}

INLINE void insert_rank(RankSet set, ulong rank) {
  const ulong word = set.words[rank / 64];
  set.words[rank / 64] = word | (1UL << rank);
  if (word == 0) toggle_word(set, rank / 64);
}

INLINE void erase_rank(RankSet set, ulong rank) {
  const ulong word = set.words[rank / 64] ^ (1UL << rank);
  set.words[rank / 64] = word;
  if (word == 0) toggle_word(set, rank / 64);
}

// The lowest member in the words after `index`. There must be one.
INLINE ulong member_after_word(RankSet set, ulong index) {
  if (set.words[++index] == 0) {
    ulong part = index / 64;
    ulong filled = set.summary[part] & (ULONG_MAX << index);
    if (filled == 0) {
      ulong region = ++part / 64;
      ulong parts = set.outline[region] & (ULONG_MAX << part);
      while (parts == 0) parts = set.outline[++region];
      part = region * 64 + lowest_member(parts);
      filled = set.summary[part];
    }
    index = part * 64 + lowest_member(filled);
  }
  return index * 64 + lowest_member(set.words[index]);
}

// The highest member in the words before `index`. There must be one.
INLINE ulong member_before_word(RankSet set, ulong index) {
  if (set.words[--index] == 0) {
    ulong part = index / 64;
    ulong filled = set.summary[part] & (ULONG_MAX >> ~index);
    if (filled == 0) {
      ulong region = --part / 64;
      ulong parts = set.outline[region] & (ULONG_MAX >> ~part);
      while (parts == 0) parts = set.outline[--region];
      part = region * 64 + highest_member(parts);
      filled = set.summary[part];
    }
    index = part * 64 + highest_member(filled);
  }
  return index * 64 + highest_member(set.words[index]);
}

// With a step of -1, the highest member under `cursor`; of 0, the lowest from it on; of 1, the
// lowest over it. The step is a coin toss, so the usual path has no branch on it.
INLINE ulong move_cursor(RankSet set, ulong cursor, long step) {
  const ulong index = cursor / 64;
  const ulong downwards = step >> 1;
  const ulong side = ((ULONG_MAX << cursor) << (step > 0)) ^ downwards;
  const ulong members = set.words[index] & side;
  if (members == 0) {
    return step < 0 ? member_before_word(set, index) : member_after_word(set, index);
  }
  // Upwards, only the lowest of them stays.
  return (cursor | 63) - clz(members & (-members | downwards));
}

// The member that has `lower` members under it.
INLINE ulong nth_member(RankSet set, uint lower) {
  ulong index = 0;
  for (; popcount(set.words[index]) <= lower; ++index) lower -= popcount(set.words[index]);
  ulong word = set.words[index];
  for (; lower > 0; --lower) word &= word - 1;
  return index * 64 + lowest_member(word);
}

#endif
