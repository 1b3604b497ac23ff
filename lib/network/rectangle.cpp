#include "network/rectangle.hpp"

#include <algorithm>
#include <array>

#include "network/sorting.hpp"

namespace clsift::network {
namespace {

enum { kDown, kAcross };

struct Interval {
  int begin;
  int end;

  [[nodiscard]] int length() const { return end - begin; }
  auto operator<=>(const Interval&) const = default;
};

// Of samples or of windows, along each axis.
using Box = std::array<Interval, 2>;

Box with(Box box, int axis, Interval interval) {
  box.at(axis) = interval;
  return box;
}

int longer_axis(const Box& box) {
  return box[kAcross].length() >= box[kDown].length() ? kAcross : kDown;
}

std::array<Box, 2> halves_of(const Box& box, int axis) {
  const auto [begin, end] = box.at(axis);
  const int middle = (begin + end) / 2;
  return {with(box, axis, {begin, middle}), with(box, axis, {middle, end})};
}

// Those of some sorted samples that may still be a result.
struct Ranked {
  Wires values;
  int first_rank = 0;
  int seen = 1;
};

class Builder {
 public:
  explicit Builder(const RectangleSelection& selection) : selection_(selection) {
    network_.samples = network_.graph.inputs(selection.samples().area());
    network_.results.resize(static_cast<std::size_t>(selection.family.area()) * selection.kept);
  }

  RectangleNetwork build() && {
    start({{{0, selection_.family.height}, {0, selection_.family.width}}});
    return std::move(network_);
  }

 private:
  // Along each axis: the core, and then the strips that have been gained.
  using Parts = std::array<std::vector<Interval>, 2>;

  [[nodiscard]] Box core_of(const Box& windows) const {
    return {{{windows[kDown].end - 1, windows[kDown].begin + selection_.window.height},
             {windows[kAcross].end - 1, windows[kAcross].begin + selection_.window.width}}};
  }

  // No rank can rise by more than the samples that are still to come.
  Ranked joined(const Ranked& a, const Ranked& b) {
    const Wires all = merged(network_.graph, a.values, b.values);
    const int first = a.first_rank + b.first_rank;
    const int to_come = selection_.window.area() - a.seen - b.seen;
    const int begin = std::max(first, selection_.first_rank - to_come);
    const int end =
        std::min(first + static_cast<int>(all.size()), selection_.first_rank + selection_.kept);
    return {slice(all, begin - first, end - begin), begin, a.seen + b.seen};
  }

  // Halves the box along `axis` first.
  Ranked sorted_block(const Box& box, int axis) {
    if (box.at(axis).length() == 1) axis = 1 - axis;
    if (box.at(axis).length() == 1) {
      const int index = box[kDown].begin * selection_.samples().width + box[kAcross].begin;
      return {{network_.samples.at(index)}};
    }
    if (const auto known = blocks_.find(box); known != blocks_.end()) return known->second;
    const auto [first, second] = halves_of(box, axis);
    const Ranked sorted_first = sorted_block(first, axis);
    return blocks_[box] = joined(sorted_first, sorted_block(second, axis));
  }

  // A family that is larger than its window has no core, but its halves may.
  void start(const Box& windows) {
    const Box core = core_of(windows);
    for (const int axis : {kAcross, kDown}) {
      if (core.at(axis).length() > 0) continue;
      for (const Box& half : halves_of(windows, axis)) start(half);
      return;
    }
    solve(windows, sorted_block(core, longer_axis(windows)), {{{core[kDown]}, {core[kAcross]}}});
  }

  // Its part beside the first core comes apart from the corners, since other windows share that.
  Ranked sorted_strip(Interval gained, int axis, const std::vector<Interval>& parts) {
    const auto part = [&](std::size_t index) {
      return sorted_block(with({gained, gained}, 1 - axis, parts[index]), axis);
    };
    if (parts.size() == 1) return part(0);
    Ranked corners = part(1);
    for (std::size_t index = 2; index < parts.size(); ++index)
      corners = joined(corners, part(index));
    return joined(corners, part(0));
  }

  void solve(const Box& windows, const Ranked& shared, const Parts& parts) {
    const int axis = longer_axis(windows);
    if (windows.at(axis).length() == 1) {
      const std::ptrdiff_t window =
          windows[kDown].begin * selection_.family.width + windows[kAcross].begin;
      std::ranges::copy(shared.values, network_.results.begin() + window * selection_.kept);
      return;
    }
    const Interval held = core_of(windows).at(axis);
    for (const Box& half : halves_of(windows, axis)) {
      const Interval own = core_of(half).at(axis);
      const Interval gained =
          own.begin < held.begin ? Interval{own.begin, held.begin} : Interval{held.end, own.end};
      Parts grown = parts;
      grown.at(axis).push_back(gained);
      solve(half, joined(shared, sorted_strip(gained, axis, parts.at(1 - axis))), grown);
    }
  }

  RectangleSelection selection_;
  RectangleNetwork network_;
  std::map<Box, Ranked> blocks_;
};

}  // namespace

RectangleNetwork rectangle_network(const RectangleSelection& selection) {
  return Builder(selection).build();
}

}  // namespace clsift::network
