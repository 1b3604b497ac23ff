// Arguments at the ends of their ranges.
#include <doctest/doctest.h>

#include <clsift/detect.hpp>
#include <clsift/outliers.hpp>
#include <cmath>

#include "support/targets.hpp"

using namespace clsift;
using namespace clsift::test;

namespace {

// The hits in noise of some size with one other value. The baseline is the minimum, which is 0.
std::uint64_t hits_in(const Context& context, float noise, float other, double sigma) {
  const std::vector<float> signal{0, noise, 0, noise, 0, noise, 0, other};
  std::vector<std::int64_t> hits(2 * signal.size());
  const FilterOptions minimum{.window = 3, .statistic = Quantile{0}, .variant = "general"};
  return outliers(context, view(signal), {.hits = view(hits, {signal.size(), 2})},
                  {.baseline = minimum, .sigma = sigma})
      .hits;
}

}  // namespace

TEST_CASE("a sigma beyond the range of float32 keeps its size") {
  on_each_target([](const Target& target) {
    // Here s is 1.05e-30, so the spike stands 9.5e59 times as high.
    CHECK(hits_in(target.context, 1e-30F, 1e30F, 1e300) == 0);
    CHECK(hits_in(target.context, 1e-30F, 1e30F, 1e60) == 0);
    CHECK(hits_in(target.context, 1e-30F, 1e30F, 9e59) == 1);
    CHECK(hits_in(target.context, 0, 1, 1e300) == 1);
    CHECK(hits_in(target.context, 1e30F, 1e30F, 1e-300) == 4);
  });
}

TEST_CASE("any number of empty rows gives an empty list of hits at once") {
  const Context& context = targets().front().context;
  const ConstView nothing(nullptr, Layout(DType::float32, {std::int64_t{1} << 40, 0}));
  std::vector<std::int64_t> hits(2);
  CHECK(
      outliers(context, nothing, {.hits = view(hits, {1, 2})}, {.baseline = {.window = 3}}).hits ==
      0);
  CHECK(detect(context, nothing, view(hits, {1, 2}), {.above = 0, .output = Output::hits}).hits ==
        0);
}
