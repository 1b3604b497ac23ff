// A window that slides along some samples and tallies any ranks of its values, each step in
// logarithmic time. The samples, sorted, are the leaves of a tree, and those outside the window are
// empty. Every other node is the sum of its two children, so a value that has left leaves no trace.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "reference/tally.hpp"

namespace clsift::reference {

class SlidingWindow {
 public:
  // It starts on the first `width` samples. An absent sample takes a place and doesn't count.
  SlidingWindow(std::vector<std::optional<double>> samples, std::int64_t width);

  // Forwards only.
  void move_to(std::int64_t start);

  [[nodiscard]] bool has_nan() const { return nans_ > 0; }
  // These two leave NaNs out.
  [[nodiscard]] std::int64_t count() const { return nodes_[kRoot].count(); }
  [[nodiscard]] Tally tally_ranks(std::int64_t first, std::int64_t last) const {
    return tally_within(kRoot, first, last);
  }
  // How many values are below `value`, and how many equal it.
  [[nodiscard]] std::int64_t count_below(double value) const { return below(kRoot, value, false); }
  [[nodiscard]] std::int64_t count_equal(double value) const {
    return below(kRoot, value, true) - count_below(value);
  }

 private:
  static constexpr std::size_t kRoot = 1;  // Node n has the children 2n and 2n + 1.

  void set_leaf(std::int64_t position, bool is_inside);
  void add_children(std::size_t node) { nodes_[node] = nodes_[2 * node] + nodes_[2 * node + 1]; }
  [[nodiscard]] Tally tally_within(std::size_t node, std::int64_t first, std::int64_t last) const;
  [[nodiscard]] std::int64_t below(std::size_t node, double value, bool or_equal) const;

  std::vector<std::optional<double>> samples_;
  std::vector<std::size_t> leaves_;  // Each sample's node; 0 if it is absent or NaN.
  std::vector<Tally> nodes_;
  std::int64_t width_;
  std::int64_t start_ = 0;
  std::int64_t nans_ = 0;
};

}  // namespace clsift::reference
