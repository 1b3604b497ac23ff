// The statistics that filter and stats compute, of n sorted values.
#pragma once

#include <clsift/clsift.h>

#include <cstdint>
#include <variant>

namespace clsift {

/// Quantile 0.5.
struct Median {};

/// The value at rank `fraction` * (n - 1), as in NumPy.
struct Quantile {
  double fraction{};  ///< 0 to 1.
};

/// The mean after dropping floor(`fraction` * n) values from each end, as in SciPy.
struct TrimmedMean {
  double fraction{};  ///< At least 0, and under 0.5.
};

/// The mean of a range of ranks; NaN where the window is not full. For filter only.
struct RankMean {
  std::int64_t first{};  ///< Zero-based.
  std::int64_t last{};   ///< Inclusive.
};

/// The median of the absolute deviations from the median, unscaled.
struct Mad {};

/// Tukey's biweight location: a mean whose weights fall to 0 with the distance from it.
struct Biweight {
  double c = 6;            ///< Values have no weight from so many MADs away. Finite, and above 0.
  std::int64_t steps = 1;  ///< The most steps that it takes from the median. 1 or more.
};

/// Which of their ranks equal values get.
enum class Ties : clsift_ties {
  average = CLSIFT_TIES_AVERAGE,
  min = CLSIFT_TIES_MIN,
  max = CLSIFT_TIES_MAX,
};

/// The rank, from 1, of an output's own sample in its window. For filter only.
struct OwnRank {
  Ties ties{};  ///< Average, unless set.
};

/// Any one of the statistics.
using Statistic = std::variant<Median, Quantile, TrimmedMean, RankMean, Mad, Biweight, OwnRank>;

/// Where a quantile lies, and its value between two ranks, as in NumPy.
enum class QuantileMethod : clsift_quantile_method {
  linear = CLSIFT_METHOD_LINEAR,
  lower = CLSIFT_METHOD_LOWER,
  higher = CLSIFT_METHOD_HIGHER,
  nearest = CLSIFT_METHOD_NEAREST,  ///< Halfway between two, the even rank.
  midpoint = CLSIFT_METHOD_MIDPOINT,
  hazen = CLSIFT_METHOD_HAZEN,
  weibull = CLSIFT_METHOD_WEIBULL,
  median_unbiased = CLSIFT_METHOD_MEDIAN_UNBIASED,
  normal_unbiased = CLSIFT_METHOD_NORMAL_UNBIASED,
  interpolated_inverted_cdf = CLSIFT_METHOD_INTERPOLATED_INVERTED_CDF,
};

/// What a NaN does to a statistic.
enum class NanRule : clsift_nan_rule {
  propagate = CLSIFT_NAN_PROPAGATE,  ///< The result is NaN.
  omit = CLSIFT_NAN_OMIT,            ///< It doesn't count towards n.
};

namespace detail {

inline clsift_statistic fields_of(Median) { return {CLSIFT_MEDIAN, 0, 0, 0}; }
inline clsift_statistic fields_of(Quantile s) { return {CLSIFT_QUANTILE, s.fraction, 0, 0}; }
inline clsift_statistic fields_of(TrimmedMean s) { return {CLSIFT_TRIMMED_MEAN, s.fraction, 0, 0}; }
inline clsift_statistic fields_of(RankMean s) { return {CLSIFT_RANK_MEAN, 0, s.first, s.last}; }
inline clsift_statistic fields_of(Mad) { return {CLSIFT_MAD, 0, 0, 0}; }
inline clsift_statistic fields_of(Biweight s) { return {CLSIFT_BIWEIGHT, s.c, s.steps, 0}; }
inline clsift_statistic fields_of(OwnRank s) {
  return {CLSIFT_OWN_RANK, 0, static_cast<clsift_ties>(s.ties), 0};
}

inline clsift_statistic to_c(const Statistic& statistic) {
  return std::visit([](auto one) { return fields_of(one); }, statistic);
}

}  // namespace detail
}  // namespace clsift
