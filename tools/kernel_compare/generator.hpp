// Seeded data for jobs that have no file.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "kernel_compare/host_array.hpp"

namespace clsift::compare {

enum class Pattern { random, sorted, constant, two_valued };

// Values lie from `low` to `high`, but for the fraction `hit_rate`, which are `hit`.
struct Band {
  double low{};
  double high{};
  double hit{};
  double hit_rate{};

  bool operator==(const Band&) const = default;
};

struct Recipe {
  DType dtype = DType::float32;
  Extents shape{};
  std::uint64_t seed{};
  Pattern pattern{};
  double nan_rate{};
  std::optional<Band> band{};  // Without one: -1 to 1, or every value of an integer type.
  // Not 0: each line along the last axis is a draw of distinct numbers from 1 to this.
  std::uint32_t draw_from{};
  bool fits_float64{};  // 64-bit integers stay within 2^53.

  bool operator==(const Recipe&) const = default;
};

class Generator {
 public:
  // A dense array in C order.
  HostArray make(const Recipe& recipe);

 private:
  // The latest arrays, since jobs in a row often want the same values in another shape.
  std::vector<std::pair<Recipe, std::shared_ptr<const void>>> recent_;
};

}  // namespace clsift::compare
