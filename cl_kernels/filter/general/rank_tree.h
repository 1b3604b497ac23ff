// Counts the members of a set of rank_set.h in a binary tree, so that a search can descend to any
// of them. Node 1 is the root, and node n has the children 2n and 2n + 1.
#ifndef FILTER_GENERAL_RANK_TREE_H
#define FILTER_GENERAL_RANK_TREE_H

#include "filter/general/cuts.h"

#define LEAF_RANKS 16

typedef struct {
  Real pivot;  // The least sample of the upper child; NaN if that is past the tile.
  uint lower;  // The members of the lower child.
} Node;

typedef struct {
  global Node* nodes;  // All but the leaves, so never more than there are ranks.
  uint leaves;         // A power of two, and so the number of the first.
} RankTree;

// Where a descent is, and how many members lie under that node's ranks.
typedef struct {
  size_t node;
  size_t below;
} Descent;

STEP RankTree empty_tree(global const Real* sorted, uint ranks, global Node* nodes) {
  uint leaves = 1;
  while (leaves * LEAF_RANKS < ranks) leaves *= 2;
  for (uint first = leaves / 2, half_width = LEAF_RANKS; first > 0; first /= 2, half_width *= 2) {
    for (uint node = first; node < 2 * first; ++node) {
      const uint rank = (2 * (node - first) + 1) * half_width;
      nodes[node].pivot = rank < ranks ? sorted[rank] : NAN;
      nodes[node].lower = 0;
    }
  }
  const RankTree tree = {nodes, leaves};
  return tree;
}

INLINE void count_in_tree(RankTree tree, uint rank, int change) {
  for (size_t node = tree.leaves + rank / LEAF_RANKS; node > 1; node /= 2)
    tree.nodes[node / 2].lower += change & (node % 2 - 1);
}

INLINE size_t below_pivot(RankTree tree, Descent descent) {
  return descent.below + tree.nodes[descent.node].lower;
}

INLINE Descent to_child(Descent descent, size_t below_pivot, bool is_upper) {
  const Descent child = {2 * descent.node + is_upper, is_upper ? below_pivot : descent.below};
  return child;
}

// On to the leaf of the member that has `lower` members under it, or to the nearest one.
INLINE Descent descend_to(RankTree tree, Descent descent, uint lower) {
  while (descent.node < tree.leaves) {
    const size_t below = below_pivot(tree, descent);
    descent = to_child(descent, below, below <= lower);
  }
  return descent;
}

// To the leaf where the samples below `value` end.
INLINE Descent descend_to_value(RankTree tree, Real value, bool with_ties) {
  Descent descent = {1, 0};
  while (descent.node < tree.leaves) {
    // By a mask, since the way is a coin toss.
    const size_t is_upper = IS_BELOW(tree.nodes[descent.node].pivot, value, with_ties);
    descent.below += tree.nodes[descent.node].lower & -is_upper;
    descent.node = 2 * descent.node + is_upper;
  }
  return descent;
}

INLINE uint first_rank_of(RankTree tree, Descent leaf) {
  return (leaf.node - tree.leaves) * LEAF_RANKS;
}

// Finds the leaves at the two ends of the `run` members that are nearest to `center`, give or take
// a leaf's members. Each step compares the two pivots. With the members between them, that tells
// for one of the two ends on which side of its pivot it lies.
INLINE void descend_to_run(RankTree tree, Real center, uint run, uint count, Descent* low_end,
                           Descent* high_end) {
  Descent low = {1, 0}, high = {1, 0};
  while ((low.node | high.node) < tree.leaves) {
    const size_t below_low = below_pivot(tree, low), below_high = below_pivot(tree, high);
    const bool goes_up = center - tree.nodes[low.node].pivot > tree.nodes[high.node].pivot - center;
    // With a branch for each case, a CPU runs ahead. Paths mostly repeat, so that is twice as fast.
    if (goes_up) {
      if (below_low + run <= below_high)
        low = to_child(low, below_low, true);
      else
        high = to_child(high, below_high, true);
    } else {
      if (below_low + run > below_high)
        low = to_child(low, below_low, false);
      else
        high = to_child(high, below_high, false);
    }
  }
  *low_end = descend_to(tree, low, max((uint)high.below, run) - run);
  *high_end = descend_to(tree, high, min((uint)low.below + run, count - 1));
}

#endif
