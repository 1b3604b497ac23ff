#include "reference/sliding_window.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace clsift::reference {

SlidingWindow::SlidingWindow(std::vector<std::optional<double>> samples, std::int64_t width)
    : samples_(std::move(samples)), leaves_(samples_.size()), width_(width) {
  std::vector<std::pair<double, std::size_t>> sorted;
  for (std::size_t position = 0; position < samples_.size(); ++position) {
    const std::optional<double>& sample = samples_[position];
    if (sample && !std::isnan(*sample)) sorted.emplace_back(*sample, position);
  }
  std::sort(sorted.begin(), sorted.end());

  // From left to right, the leaves fill the deepest level, and then the end of the one above it.
  const std::size_t leaf_count = std::max<std::size_t>(sorted.size(), 1);
  nodes_.resize(2 * leaf_count);
  std::size_t leaf = std::bit_ceil(leaf_count);
  for (const auto& [value, position] : sorted) {
    leaves_[position] = leaf;
    if (++leaf == nodes_.size()) leaf = leaf_count;
  }

  for (std::int64_t position = 0; position < width; ++position) set_leaf(position, true);
  for (std::size_t node = leaf_count - 1; node >= kRoot; --node) add_children(node);
}

void SlidingWindow::move_to(std::int64_t start) {
  for (; start_ < start; ++start_) {
    for (const std::int64_t position : {start_, start_ + width_}) {
      set_leaf(position, position != start_);
      for (std::size_t node = leaves_[position] / 2; node >= kRoot; node /= 2) add_children(node);
    }
  }
}

void SlidingWindow::set_leaf(std::int64_t position, bool is_inside) {
  const std::optional<double>& sample = samples_[position];
  if (!sample) return;
  if (std::isnan(*sample)) {
    nans_ += is_inside ? 1 : -1;
  } else {
    nodes_[leaves_[position]] = is_inside ? Tally(*sample) : Tally();
  }
}

// The ranks count from the lowest value under `node`, and may reach past either end.
Tally SlidingWindow::tally_within(std::size_t node, std::int64_t first, std::int64_t last) const {
  const std::int64_t count = nodes_[node].count();
  if (count == 0 || last < 0 || first >= count) return {};
  if (first <= 0 && last >= count - 1) return nodes_[node];
  const std::int64_t on_left = nodes_[2 * node].count();
  return tally_within(2 * node, first, last) +
         tally_within(2 * node + 1, first - on_left, last - on_left);
}

std::int64_t SlidingWindow::below(std::size_t node, double value, bool or_equal) const {
  const auto counts = [&](double other) { return or_equal ? other <= value : other < value; };
  if (nodes_[node].count() == 0 || !counts(nodes_[node].lowest())) return 0;
  if (counts(nodes_[node].highest())) return nodes_[node].count();
  return below(2 * node, value, or_equal) + below(2 * node + 1, value, or_equal);
}

}  // namespace clsift::reference
