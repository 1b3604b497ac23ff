// Rows that are made to expose the classic mistakes of a kernel.
#pragma once

#include <clsift/array.hpp>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace clsift::reference {

struct HardRow {
  std::string trait;  // Follows "row 3", as in "has its only hit in the last place".
  std::function<std::uint64_t(std::int64_t row, std::int64_t position)> bits;
};

// For the operations that put values in order; the most telling first. A NaN or an infinity comes
// about once in twice `reach` values, so that it spoils some windows and leaves others.
std::vector<HardRow> hard_signals(DType dtype, std::int64_t length, std::int64_t reach);

// Both ends, and the seams at powers of two; in a short row, then all the others.
std::vector<std::int64_t> awkward_places(std::int64_t length);

// Such as "the last place", or "place 31".
std::string place_text(std::int64_t place, std::int64_t length);

}  // namespace clsift::reference
