#include "internals.hpp"

#include "api/handles.hpp"
#include "catalog.hpp"

namespace clsift::test {

std::vector<ByteRange> workspace_parts(const Plan& plan) {
  std::vector<ByteRange> parts;
  for (const auto& part : plan.get()->plan.launcher->workspace().parts()) {
    parts.push_back({part.begin, part.end});
  }
  return parts;
}

std::string draw_variant(const std::string& operation, Random& random) {
  const auto variants = core::variants_of(operation);
  const std::int64_t index = random.between(0, std::ssize(variants));
  return index < std::ssize(variants) ? variants[index].name : "auto";
}

TuningValues draw_tuning(const std::string& operation, Random& random) {
  TuningValues values;
  const double share = random.one_of({0.0, 0.3, 0.7});
  for (const auto& variant : core::variants_of(operation)) {
    for (const auto& [name, candidates] : variant.parameters) {
      if (!random.chance(share)) continue;
      const int value = candidates[random.between(0, std::ssize(candidates) - 1)];
      values.emplace_back(text_of(variant.name, ".", name), text_of(value));
    }
  }
  return values;
}

}  // namespace clsift::test
