#include "compare.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "text.hpp"

namespace clsift::test {

void check_equal(const Array& actual, const Array& expected, const std::string& source) {
  const std::vector<Number> found = actual.values();
  const std::vector<Number> wanted = expected.values();
  const auto [left, right] = std::ranges::mismatch(
      found, wanted, [](Number a, Number b) { return a == b || (a.is_nan() && b.is_nan()); });
  REQUIRE(found.size() == wanted.size());
  CHECK_MESSAGE((left == found.end()), text_of("element ", left - found.begin(), " is ", *left,
                                               ", but ", *right, " by ", source));
}

bool is_mean(const Statistic& statistic) {
  return std::holds_alternative<TrimmedMean>(statistic) ||
         std::holds_alternative<RankMean>(statistic);
}

}  // namespace clsift::test
