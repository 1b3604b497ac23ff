#include "network/family.hpp"

#include <doctest/doctest.h>

#include "network/evaluate.hpp"
#include "support/array.hpp"

using namespace clsift::network;
using namespace clsift::test;

namespace {

// Sorted, and without the NaNs.
std::vector<long> values_of(const FamilySelection& selection, int window,
                            const std::vector<long>& samples) {
  std::vector<long> values;
  for (const Cell cell : selection.footprint.cells())
    values.push_back(
        samples[selection.samples().number_of(selection.family().cell_at(window) + cell)]);
  std::erase(values, kNan);
  std::ranges::sort(values);
  return values;
}

void check_on(const FamilySelection& selection, const FamilyNetwork& network,
              const std::vector<long>& samples) {
  std::vector<long> expected;
  for (int window = 0; window < selection.family().volume(); ++window) {
    const std::vector<long> values = values_of(selection, window, samples);
    expected.insert(expected.end(), values.begin() + selection.first_rank,
                    values.begin() + selection.first_rank + selection.kept);
  }
  REQUIRE_MESSAGE(evaluate(network.graph, samples, network.results) == expected,
                  selection.footprint.count(), " cells, rank ", selection.first_rank, ", halvings ",
                  selection.halvings);
}

int between(Random& random, int least, int most) {
  return static_cast<int>(random.between(least, most));
}

// With two cells or more, and no ranks yet.
FamilySelection draw_selection(Random& random) {
  const int depth = random.one_of({1, 1, 2, 3, 4});
  const Cell sides{depth, between(random, 1, 12 / depth), between(random, 2, 12 / depth)};
  const double share = random.one_of({0.3, 0.8, 1.0});
  FamilySelection selection{
      {sides, [&](Cell cell) { return sides.number_of(cell) < 2 || random.chance(share); }}};
  for (int halvings = between(random, 0, kMostHalvings); halvings > 0; --halvings)
    selection.halvings += random.one_of({'x', 'y', 'z'});
  return selection;
}

}  // namespace

TEST_CASE("a family's network is right for every input of zeros and ones") {
  const Footprint cross({1, 3, 3}, [](Cell cell) { return cell.y == 1 || cell.x == 1; });
  for (const FamilySelection& selection :
       std::initializer_list<FamilySelection>{{Footprint({1, 3, 3}), 4, 1, "x"},
                                              {Footprint({1, 2, 3}), 2, 2, "xy"},
                                              {Footprint({1, 2, 2}), 0, 1, "yy"},
                                              {Footprint({2, 2, 2}), 3, 2, "z"},
                                              {cross, 2, 1, "y"}}) {
    const FamilyNetwork network = family_network(selection);
    const int count = selection.samples().volume();
    for (unsigned pattern = 0; pattern < 1U << count; ++pattern)
      check_on(selection, network, bits_of(pattern, count));
  }
}

TEST_CASE("random footprints, ranks and families agree with sorting") {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    FamilySelection selection = draw_selection(random);
    selection.kept = between(random, 1, 2);
    selection.first_rank = between(random, 0, selection.footprint.count() - selection.kept);
    const FamilyNetwork network = family_network(selection);
    for (const int highest : {1, 5, 10'000}) {
      std::vector<long> samples(selection.samples().volume());
      for (long& sample : samples) sample = between(random, 0, highest);
      check_on(selection, network, samples);
    }
  }
}

TEST_CASE("fillers keep the median of the other samples among the two middle ranks") {
  Random random(2);
  for (int trial = 0; trial < 200; ++trial) {
    FamilySelection selection = draw_selection(random);
    const int cells = selection.footprint.count();
    selection = {selection.footprint, (cells - 1) / 2, 2, selection.halvings, true};
    const FamilyNetwork network = family_network(selection);
    std::vector<long> samples(selection.samples().volume());
    const double gaps = random.unit();
    for (long& sample : samples) sample = random.chance(gaps) ? kNan : between(random, 0, 999);
    samples.push_back(-kInfinity);
    const std::vector<long> found = evaluate(network.graph, samples, network.results);
    for (int window = 0; window < selection.family().volume(); ++window) {
      const std::vector<long> values = values_of(selection, window, samples);
      const std::span<const long> own = std::span(found).subspan(std::size_t{3} * window, 3);
      REQUIRE((own[2] < 0) == ((cells - std::ssize(values)) % 2 == 0));
      if (values.size() % 2 == 1) {
        REQUIRE(own[1 - cells % 2] == values[values.size() / 2]);
      } else {
        REQUIRE(own[0] == (values.empty() ? -kInfinity : values[values.size() / 2 - 1]));
        REQUIRE(own[1] == (values.empty() ? kInfinity : values[values.size() / 2]));
      }
    }
  }
}

TEST_CASE("a family shares most of the work of its windows") {
  const auto effort_of = [](const char* halvings) {
    const FamilyNetwork network = family_network({Footprint({1, 9, 9}), 40, 1, halvings});
    return network.graph.effort(network.results);
  };
  const Effort alone = effort_of(""), shared = effort_of("xyxy");
  CHECK(shared.operations < 4 * alone.operations);
  CHECK(alone.most_alive <= 82);
  CHECK(shared.most_alive > alone.most_alive);
}
