#include "network/selection.hpp"

#include <doctest/doctest.h>

#include <bit>
#include <numeric>

#include "network/evaluate.hpp"
#include "network/sorting.hpp"
#include "support/array.hpp"

using namespace clsift::network;
using namespace clsift::test;

namespace {

class Family {
 public:
  explicit Family(const Selection& selection) : selection_(selection) {
    const int others = selection.family - 1;
    const Wires samples = graph_.inputs(sample_count());
    const Wires core = sorted(graph_, slice(samples, others, selection.core_size()));
    outputs_ = results(graph_, selection, from_core(graph_, selection, core),
                       slice(samples, 0, others), slice(samples, selection.window, others));
  }

  [[nodiscard]] int sample_count() const { return selection_.window + selection_.family - 1; }

  void check(const std::vector<long>& samples) const {
    INFO("window ", selection_.window, ", ", selection_.kept, " ranks from ", selection_.first_rank,
         ", family ", selection_.family);
    const std::vector<long> found = evaluate(graph_, samples, outputs_);
    std::vector<long> expected;
    for (int first = 0; first < selection_.family; ++first) {
      std::vector window(samples.begin() + first, samples.begin() + first + selection_.window);
      std::sort(window.begin(), window.end());
      const auto kept = window.begin() + selection_.first_rank;
      if (!selection_.is_summed) {
        expected.insert(expected.end(), kept, kept + selection_.kept);
      } else {
        const long witness = found.at(expected.size() + 2);
        REQUIRE(std::binary_search(kept, kept + selection_.kept, witness));
        expected.insert(expected.end(), {std::accumulate(kept, kept + selection_.kept, 0L),
                                         witness * selection_.kept, witness});
      }
    }
    REQUIRE(found == expected);
  }

 private:
  Selection selection_;
  Graph graph_;
  Wires outputs_;
};

}  // namespace

TEST_CASE("every selection from windows of up to 7 is right on all zeros and ones") {
  for (int window = 1; window <= 7; ++window) {
    for (int first = 0; first < window; ++first) {
      for (int kept = 1; first + kept <= window; ++kept) {
        for (int size = 1; size <= window; size *= 2) {
          const Family family({window, first, kept, size, kept > 2});
          for (unsigned pattern = 0; pattern < 1U << family.sample_count(); ++pattern) {
            family.check(bits_of(pattern, family.sample_count()));
          }
        }
      }
    }
  }
}

TEST_CASE("a few ranks that stay apart are right in families of any size") {
  Random random(3);
  for (int size = 1; size <= 33; ++size) {
    for (int kept = 1; kept <= 4; ++kept) {
      const auto window = static_cast<int>(random.between(std::max(size, kept), 80));
      const Family family({window, static_cast<int>(random.between(0, window - kept)), kept, size});
      for (const long range : {1L, 3L, 1000000L}) {
        std::vector<long> samples(family.sample_count());
        for (long& sample : samples) sample = random.between(0, range);
        family.check(samples);
      }
    }
  }
}

TEST_CASE("random selections from wide windows are right on random samples") {
  Random random(2);
  const auto draw = [&](int least, int most) {
    return static_cast<int>(random.between(least, most));
  };
  for (int round = 0; round < 150; ++round) {
    const int window = draw(8, random.one_of({40, 512}));
    const int first = random.one_of({0, window - 1, draw(0, window - 1), draw(0, window / 2)});
    const int kept = std::min(random.one_of({1, 2, 3, window, draw(1, window)}), window - first);
    const int widest = static_cast<int>(std::bit_floor(static_cast<unsigned>(window)));
    const Family family({window, first, kept, std::min(widest >> draw(0, 2), 128), kept > 2});
    for (const long range : {3L, 1000000L}) {
      std::vector<long> samples(family.sample_count());
      for (long& sample : samples) sample = random.between(-range, range);
      family.check(samples);
    }
  }
}
