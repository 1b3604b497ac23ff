// The search of lookups.h for a GPU, in which all work-items take equally many steps.
//
// Take each value x twice, as x - median and as median - x. Half of these are not positive, and the
// deviations follow them in order. Each of the two *sides* is sorted in the wavelet matrix, so this
// descends it for both at once. A step drops half of one side's node: with too many values in the
// two inner halves, the outer half of the side with the higher pivot; else the other side's inner
// half.
#ifndef FILTER_GENERAL_MAD_BY_DESCENTS_H
#define FILTER_GENERAL_MAD_BY_DESCENTS_H

#include "filter/general/lookups.h"
#include "filter/general/wavelet.h"

INLINE Wavelet wavelet_of(const Lookups* lookups);
// Where the window's values lie in its first level.
INLINE Interval window_of(const Lookups* lookups);

typedef struct {
  Interval inner;  // The half with the smaller differences, or all of a leaf.
  Interval outer;
  Real pivot;  // A difference between the two, or the leaf's.
  Key code;    // The node's first.
  int depth;
  int sign;
} Side;

INLINE bool is_leaf(Wavelet wavelet, const Side* side) { return side->depth == wavelet.levels; }

INLINE Key codes_in_half(Wavelet wavelet, int depth) {
  return depth < wavelet.levels ? (Key)1 << (wavelet.levels - 1 - depth) : 0;
}

INLINE void split_side(const Lookups* lookups, Side* side, Interval node, Real median) {
  const Wavelet wavelet = wavelet_of(lookups);
  const Real value = value_of_code(wavelet, side->code + codes_in_half(wavelet, side->depth));
  side->pivot = side->sign > 0 ? value - median : median - value;
  side->inner = node;
  if (is_leaf(wavelet, side)) return;
  const Halves halves = halves_of(wavelet, side->depth, node);
  side->inner = side->sign > 0 ? halves.zeros : halves.ones;
  side->outer = side->sign > 0 ? halves.ones : halves.zeros;
}

INLINE Radii radii_of_run(Lookups* lookups, int count, Real median) {
  const Wavelet wavelet = wavelet_of(lookups);
  const int run = (count + 1) / 2;
  Side moved = {.depth = 1, .sign = 1}, other = {.depth = 1, .sign = -1};
  split_side(lookups, &moved, window_of(lookups), median);
  split_side(lookups, &other, window_of(lookups), median);
  uint rank = count + run - 1;
  int run_end = 0;  // How many of the positive side have been passed.
#pragma unroll 2
  for (int step = 0; step < 2 * (wavelet.levels - 1); ++step) {
    const bool is_higher = moved.pivot > other.pivot;
    const bool is_done = is_leaf(wavelet, &moved), is_other_done = is_leaf(wavelet, &other);
    const uint inside = (is_done && is_higher ? 0 : length_of(moved.inner)) +
                        (is_other_done && !is_higher ? 0 : length_of(other.inner));
    const bool goes_inwards = inside > rank;
    const bool swaps = is_done || (!is_other_done && is_higher != goes_inwards);
    const Side last = moved;
    moved = swaps ? other : last;
    other = swaps ? last : other;
    const uint passed = goes_inwards ? 0 : length_of(moved.inner);
    rank -= passed;
    run_end += moved.sign > 0 ? passed : 0;
    if (goes_inwards != (moved.sign > 0)) moved.code += codes_in_half(wavelet, moved.depth);
    ++moved.depth;
    split_side(lookups, &moved, goes_inwards ? moved.inner : moved.outer, median);
  }
  const Side lower = moved.pivot > other.pivot ? other : moved;
  const uint of_lower = min(rank + 1, length_of(lower.inner));
  Radii radii = {of_lower > rank ? lower.pivot : AT_LEAST(moved.pivot, other.pivot), INFINITY};
  if (count % 2 == 1) return radii;
  run_end += lower.sign > 0 ? of_lower : rank + 1 - of_lower;
  const Real above = value_at(lookups, ABOVE_MEDIAN, min(run_end, count - 1)) - median;
  const Real below = median - value_at(lookups, BELOW_MEDIAN, max(run_end - run - 1, 0));
  if (run_end < count) radii.outer = above;
  if (run_end > run) radii.outer = AT_MOST(radii.outer, below);
  return radii;
}

#endif
