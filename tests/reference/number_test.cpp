// Values of every type stay exact.
#include "reference/number.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <utility>

#include "support/array.hpp"

namespace clsift::test {

TEST_CASE("64-bit integers come back as they were, and compare as they do") {
  Random random(1);
  const auto draw = [&] {
    return random.one_of<std::uint64_t>({0, 1ULL << 53, 1ULL << 63, random.bits()}) +
           random.between(-3000, 3000);
  };
  for (int round = 0; round < 5000; ++round) {
    const std::uint64_t natural = draw();
    const auto whole = static_cast<std::int64_t>(draw());
    REQUIRE(static_cast<std::uint64_t>(Number(natural)) == natural);
    REQUIRE(static_cast<std::int64_t>(Number(whole)) == whole);
    REQUIRE((Number(whole) < Number(natural)) == std::cmp_less(whole, natural));
    REQUIRE((-Number(whole) > -Number(natural)) == std::cmp_less(whole, natural));
    REQUIRE((Number(natural) < Number(natural + 1)) == (natural != UINT64_MAX));
  }
}

TEST_CASE("integers and doubles compare exactly") {
  CHECK(Number(INT64_MAX) < 0x1p63);
  CHECK(Number(UINT64_MAX) < 0x1p64);
  CHECK(Number(INT64_MIN) == -0x1p63);
  CHECK(Number(INT64_MIN + 1) > -0x1p63);
  CHECK(Number(-0.0) == 0);
  CHECK(Number(NAN) != NAN);
  CHECK(Number(UINT64_MAX).text() == "18446744073709551615");
}

TEST_CASE("an integer is rounded to a float once") {
  // The nearest double lies halfway between two floats.
  constexpr std::int64_t kPastHalfway = (std::int64_t{1} << 60) + (std::int64_t{1} << 36) + 1;
  CHECK(static_cast<float>(Number(kPastHalfway)) == 0x1.000002p60F);
  CHECK(static_cast<float>(Number(-kPastHalfway)) == -0x1.000002p60F);
}

}  // namespace clsift::test
