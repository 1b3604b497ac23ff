#include "compare.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "text.hpp"

namespace clsift::test {

std::optional<std::int64_t> first_difference(const Array& left, const Array& right) {
  const auto lefts = left.values();
  const auto rights = right.values();
  const auto is_nan = [](const auto& value) { return std::isnan(static_cast<double>(value)); };
  for (std::int64_t i = 0; i < std::ssize(lefts); ++i) {
    if (lefts[i] != rights.at(i) && !(is_nan(lefts[i]) && is_nan(rights[i]))) return i;
  }
  return std::nullopt;
}

void check_equal(const Array& actual, const Array& expected, const std::string& source) {
  const std::optional<std::int64_t> index = first_difference(actual, expected);
  CHECK_MESSAGE(!index, text_of("element ", *index, " is ", actual.get(*index), ", but ",
                                expected.get(*index), " by ", source));
}

bool is_mean(const Statistic& statistic) {
  return std::holds_alternative<TrimmedMean>(statistic) ||
         std::holds_alternative<RankMean>(statistic);
}

}  // namespace clsift::test
