// An operation declares its arrays once, as a list of roles. The checks of a call and of a launch,
// and all that lib/pieces does with an array, follow from that list.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>

#include "runtime/arrays/rows.hpp"

namespace clsift::core {

// What a piece of a call on host memory gets of an array.
enum class Cut {
  by_rows,         // Its own positions of its own rows.
  with_halo,       // The same, with the neighbouring positions that its windows reach.
  one_a_row,       // The value of each of its rows.
  one_a_position,  // The array has a row for each position, which all the job's rows share.
  whole,           // Nothing; the operation itself deals with the array.
};

struct Role {
  const char* name = nullptr;
  Cut cut = Cut::whole;
  bool is_read = false;
  bool is_written = false;
  int in_place_of = -1;  // An input that may be this very array.
  // Kernels take it as its working type, so it may be converted on its way; see type_defines.
  bool holds_samples = false;
};

constexpr Role reads(const char* name, Cut cut) { return {name, cut, true}; }
constexpr Role reads_samples(const char* name, Cut cut) {
  return {name, cut, true, false, -1, true};
}
constexpr Role writes(const char* name, Cut cut, int in_place_of = -1) {
  return {name, cut, false, true, in_place_of};
}
constexpr Role writes_samples(const char* name, Cut cut) {
  return {name, cut, false, true, -1, true};
}

// An array is known by its place in the list, which is that among the C function's arguments.
using Roles = std::span<const Role>;
inline constexpr int kMaxArrays = 12;
template <class T>
using PerArray = std::array<T, kMaxArrays>;

// In both, an array that a call doesn't have is empty.
using CallersLayouts = PerArray<const clsift_layout*>;
using Layouts = PerArray<std::optional<Rows>>;

// What the jobs of all operations start with.
struct JobBase {
  Layouts layouts{};
  std::string variant{};  // As the caller named it.
};

}  // namespace clsift::core
