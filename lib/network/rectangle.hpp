// Selects ranks from a family of neighbouring rectangular windows, which share their sorting.
//
// As in selection.hpp, the core that all windows hold is sorted once. The family's longer side is
// then halved again and again, and each half merges in the strip of samples that its windows gain.
// Blocks of samples are sorted by halves, so that those of other strips are often found sorted.
#pragma once

#include "network/graph.hpp"

namespace clsift::network {

struct Size {
  int height = 1;
  int width = 1;

  [[nodiscard]] int area() const { return height * width; }
  auto operator<=>(const Size&) const = default;
};

struct RectangleSelection {
  Size window{};
  int first_rank = 0;
  int kept = 1;
  Size family{};  // Powers of two.

  [[nodiscard]] Size samples() const {
    return {window.height + family.height - 1, window.width + family.width - 1};
  }
  auto operator<=>(const RectangleSelection&) const = default;
};

// Samples and windows go row by row, and each window has `kept` results.
struct RectangleNetwork {
  Graph graph;
  Wires samples;
  Wires results;
};

RectangleNetwork rectangle_network(const RectangleSelection& selection);

}  // namespace clsift::network
