#include "internals.hpp"

#include <algorithm>

#include "catalog.hpp"

namespace clsift::test {

std::string draw_variant(const std::string& operation, Random& random) {
  const auto variants = core::variants_of(operation);
  const std::int64_t index = random.between(0, std::ssize(variants));
  return index < std::ssize(variants) ? variants[index].name : "auto";
}

TuningValues draw_tuning(const std::string& operation, Random& random) {
  TuningValues values;
  const double share = random.one_of({0.0, 0.3, 0.7});
  for (const auto& variant : core::variants_of(operation)) {
    for (const auto& [name, candidates, is_in_program] : variant.parameters) {
      if (!random.chance(share)) continue;
      const int value = candidates[random.between(0, std::ssize(candidates) - 1)];
      values.emplace_back(text_of(variant.name, ".", name), text_of(value));
    }
  }
  return values;
}

TuningValues extreme_tuning(const std::string& operation, End end) {
  TuningValues values;
  for (const auto& variant : core::variants_of(operation)) {
    for (const auto& [name, candidates, is_in_program] : variant.parameters) {
      const auto [least, most] = std::ranges::minmax(candidates);
      values.emplace_back(text_of(variant.name, ".", name),
                          text_of(end == End::least ? least : most));
    }
  }
  return values;
}

}  // namespace clsift::test
