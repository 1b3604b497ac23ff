// The statistic of a list of values, computed slowly and far within the tolerance.
#pragma once

#include <clsift/array.hpp>
#include <clsift/statistic.hpp>
#include <cstdint>
#include <functional>
#include <vector>

#include "reference/number.hpp"
#include "reference/tally.hpp"

namespace clsift::reference {

// A right result, and how far the contract lets a computed one be from it.
struct Expected {
  double value = 0;
  double tolerance = 0;
  bool may_overflow = false;  // The infinity of its sign is right too.
  bool is_anything =
      false;  // As a ratio to what may be 0, or where rounding may reach an infinity.
  // How far a plain sum and division may miss a mean of equal values, which the library hits.
  double plain_mean_error = 0;

  [[nodiscard]] bool accepts(Number computed) const;
  // The bounds of what it accepts.
  [[nodiscard]] double least() const;
  [[nodiscard]] double most() const;
};

// The nearest value of a working type.
double rounded(Number value, DType working);

// Of values that are already in the working type. With no value that counts, it is NaN.
Expected statistic_of(std::vector<double> values, const Statistic& statistic, NanRule nan,
                      DType working, QuantileMethod method = {});

// Tallies the values of ranks `first` to `last`, inclusive.
using TallyRanks = std::function<Tally(std::int64_t first, std::int64_t last)>;

// Whether it is a quantile or a mean, which some neighbouring ranks decide.
bool is_of_ranks(const Statistic& statistic);

// Such a statistic, of `count` values that are not NaN. With none, it is NaN.
Expected statistic_of_ranks(std::int64_t count, const TallyRanks& tally_ranks,
                            const Statistic& statistic, DType working, QuantileMethod method = {});

}  // namespace clsift::reference
