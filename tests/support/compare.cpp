#include "support/compare.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "support/text.hpp"

namespace clsift::test {

void check_equal(const Array& actual, const Array& expected, const std::string& source) {
  const std::vector<Number> found = actual.values();
  const std::vector<Number> wanted = expected.values();
  REQUIRE(found.size() == wanted.size());
  const auto are_equal = [](Number a, Number b) { return a == b || (a.is_nan() && b.is_nan()); };
  const auto index = std::ranges::mismatch(found, wanted, are_equal).in1 - found.begin();
  CHECK_MESSAGE(index == std::ssize(found), text_of("element ", index, " is ", found[index],
                                                    ", but ", wanted[index], " by ", source));
}

bool is_mean(const Statistic& statistic) {
  return std::holds_alternative<TrimmedMean>(statistic) ||
         std::holds_alternative<RankMean>(statistic) || std::holds_alternative<Biweight>(statistic);
}

}  // namespace clsift::test
