#include "network/rectangle.hpp"

#include <doctest/doctest.h>

#include "network/evaluate.hpp"
#include "support/array.hpp"

using namespace clsift::network;
using namespace clsift::test;

namespace {

void check_on(const RectangleSelection& selection, const RectangleNetwork& network,
              const std::vector<long>& samples) {
  const auto [window, first_rank, kept, family] = selection;
  std::vector<long> expected;
  for (int own = 0; own < family.area(); ++own) {
    std::vector<long> values(window.area());
    for (int i = 0; i < window.area(); ++i) {
      const int y = own / family.width + i / window.width;
      values[i] = samples[y * selection.samples().width + own % family.width + i % window.width];
    }
    std::ranges::sort(values);
    expected.insert(expected.end(), values.begin() + first_rank,
                    values.begin() + first_rank + kept);
  }
  REQUIRE_MESSAGE(evaluate(network.graph, samples, network.results) == expected, "window ",
                  selection.window.height, "x", selection.window.width, ", rank ",
                  selection.first_rank, ", family ", selection.family.height, "x",
                  selection.family.width);
}

}  // namespace

TEST_CASE("a rectangle's network is right for every input of zeros and ones") {
  for (const RectangleSelection& selection : std::initializer_list<RectangleSelection>{
           {{3, 3}, 4, 1, {1, 2}}, {{2, 3}, 2, 2, {2, 2}}, {{2, 2}, 0, 1, {4, 1}}}) {
    const RectangleNetwork network = rectangle_network(selection);
    const int count = selection.samples().area();
    for (unsigned pattern = 0; pattern < 1U << count; ++pattern)
      check_on(selection, network, bits_of(pattern, count));
  }
}

TEST_CASE("random rectangles, ranks and families agree with sorting") {
  Random random(1);
  const auto between = [&](int least, int most) {
    return static_cast<int>(random.between(least, most));
  };
  for (int trial = 0; trial < 200; ++trial) {
    RectangleSelection selection{.window = {between(1, 12), between(2, 12)},
                                 .kept = between(1, 2),
                                 .family = {1 << between(0, 3), 1 << between(0, 3)}};
    selection.first_rank = between(0, selection.window.area() - selection.kept);
    const RectangleNetwork network = rectangle_network(selection);
    for (const int highest : {1, 5, 10'000}) {
      std::vector<long> samples(selection.samples().area());
      for (long& sample : samples) sample = between(0, highest);
      check_on(selection, network, samples);
    }
  }
}

TEST_CASE("a family shares most of the work of its windows") {
  const auto effort_of = [](Size family) {
    const RectangleNetwork network = rectangle_network({{9, 9}, 40, 1, family});
    return network.graph.effort(network.results);
  };
  const Effort alone = effort_of({1, 1}), shared = effort_of({4, 4});
  CHECK(shared.operations < 4 * alone.operations);
  CHECK(alone.most_alive <= 82);
  CHECK(shared.most_alive > alone.most_alive);
}
