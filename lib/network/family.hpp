// Selects ranks from a family of neighbouring windows of any footprint, which share their sorting.
//
// As in selection.hpp, the family is halved again and again. The *core* of a part is the samples
// that all its windows hold, and its *gain* is its core less that of the part it came from. Each
// part merges its sorted gain into what it inherits. Samples that several gains need are sorted
// together, once.
//
// The way from the whole family to one window meets each of that window's samples once. So a
// *filler* can be handed down it, which turns the NaNs into -inf and +inf by turns. The median of
// the other samples then stays in the middle, or just above it.
#pragma once

#include <string>

#include "network/footprint.hpp"
#include "network/graph.hpp"

namespace clsift::network {

inline constexpr int kMostHalvings = 5;

struct FamilySelection {
  Footprint footprint{};
  int first_rank = 0;
  int kept = 1;
  std::string halvings{};  // The axis of each, from the whole family down, such as "xyx".
  bool fills_gaps = false;

  [[nodiscard]] Cell family() const;
  [[nodiscard]] Cell samples() const { return footprint.reach_of(family()); }
  auto operator<=>(const FamilySelection&) const = default;
};

// Samples and windows go by their numbers, and each window has `kept` results. With fillers it has
// one more: the filler that a further NaN would get.
struct FamilyNetwork {
  Graph graph;
  Wires samples;
  Wires first_filler;
  Wires results;
};

FamilyNetwork family_network(const FamilySelection& selection);

}  // namespace clsift::network
