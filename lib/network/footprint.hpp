// The shape of a window: the cells of a box that belong to it.
#pragma once

#include <compare>
#include <cstdint>
#include <vector>

namespace clsift::network {

// A place in a box, or the sides of one.
struct Cell {
  int z = 0;
  int y = 0;
  int x = 0;

  [[nodiscard]] int volume() const { return z * y * x; }
  // These two count the cells of a box with these sides, row by row and plane by plane.
  [[nodiscard]] int number_of(Cell cell) const { return (cell.z * y + cell.y) * x + cell.x; }
  [[nodiscard]] Cell cell_at(int number) const {
    return {number / x / y, number / x % y, number % x};
  }
  Cell operator+(Cell other) const { return {z + other.z, y + other.y, x + other.x}; }
  auto operator<=>(const Cell&) const = default;
};

class Footprint {
 public:
  // The whole box.
  explicit Footprint(Cell sides = {1, 1, 1}) : sides_(sides), count_(sides.volume()) {}

  // The cells for which `holds` is true.
  template <class Holds>
  Footprint(Cell sides, const Holds& holds) : sides_(sides), count_(0), flags_(sides.volume()) {
    for (int number = 0; number < sides.volume(); ++number)
      count_ += flags_[number] = holds(sides.cell_at(number)) ? 1 : 0;
    if (is_box()) flags_.clear();
  }

  [[nodiscard]] Cell sides() const { return sides_; }
  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] bool is_box() const { return count_ == sides_.volume(); }
  [[nodiscard]] bool holds(Cell cell) const {
    return is_box() || flags_[sides_.number_of(cell)] != 0;
  }
  // In the order of their numbers.
  [[nodiscard]] std::vector<Cell> cells() const {
    std::vector<Cell> held;
    for (int number = 0; number < sides_.volume(); ++number) {
      if (const Cell cell = sides_.cell_at(number); holds(cell)) held.push_back(cell);
    }
    return held;
  }
  // The sides of the samples that the windows of so many neighbouring outputs reach.
  [[nodiscard]] Cell reach_of(Cell outputs) const { return sides_ + outputs + Cell{-1, -1, -1}; }

  auto operator<=>(const Footprint&) const = default;

 private:
  Cell sides_;
  int count_;
  std::vector<std::uint8_t> flags_{};  // None for a box.
};

}  // namespace clsift::network
