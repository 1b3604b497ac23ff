#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>

#include "options/common.hpp"
#include "options/operations.hpp"

namespace clsift::options {
namespace {

using Flags = std::vector<Flag>;

Flags joined(std::initializer_list<Flags> groups) {
  Flags all;
  for (const Flags& group : groups) all.insert(all.end(), group.begin(), group.end());
  return all;
}

Flags with_common(std::initializer_list<Flags> groups) {
  return joined({joined(groups), common_flags()});
}

Flags hiding(std::string_view name, Flags flags) {
  std::ranges::find(flags, name, &Flag::name)->help.clear();
  return flags;
}

}  // namespace

std::vector<Command> operation_commands() {
  const Flags input = {{"IN", "", "A .npy file, a text table, or a raw file", true}};
  const Flags window = {
      {"--window", "W", fmt::format("The samples in a window, 1 to {}", CLSIFT_MAX_WINDOW)},
      {"--span", "S", "In place of --window: a span of time; for dates with ms, s, min, h or d"},
      {"--closed", "ENDS", "The ends that a span includes: right (default), left, both or neither"},
  };
  const Flags times = {
      {"--time", "COLUMN",
       "A table's column of times, by name or zero-based number; A,B for a date and a clock"},
      {"--time-file", "F", "One time for each sample along the axis"},
      {"--time-format", "F",
       "How times are written, in strptime's codes, such as '%d/%m/%y %H:%M'"},
  };
  const Flags quantile = {
      {"--median", "", "The median"},
      {"--quantile", "Q", "The quantile Q, 0 to 1, as in NumPy"},
      {"--method", "M",
       "As in NumPy: linear (default), lower, higher, nearest, midpoint, hazen, weibull, "
       "median_unbiased, normal_unbiased or interpolated_inverted_cdf"},
  };
  const Flags statistic = joined(
      {quantile,
       {{"--trim", "P", "The mean without the fraction P, under 0.5, at each end"},
        {"--biweight", "C", "Tukey's biweight location, with no weight from C MADs on; often 6"},
        {"--steps", "N", "The most steps of the biweight from the median; default 1"}}});
  const Flags own_rank = {
      {"--own-rank", "", "The rank, from 1, of each sample in its window"},
      {"--ties", "RULE", "The rank that equal values get: average (default), min or max"},
  };
  const Flags axes = {{"--axes", "A,B", "In place of --axis: a row is all the values along these"}};
  const Flags clip = {
      {"--sigma", "K", "Keep the values within K spreads of the center; default 3"},
      {"--sigma-low", "K", "In place of --sigma, for the lower bound"},
      {"--sigma-high", "K", "In place of --sigma, for the upper bound"},
      {"--rounds", "N", "The most rounds; default 5, and 0 for no limit"},
      {"--center", "OF", "median (default) or mean"},
      {"--spread", "OF", "std (default), the standard deviation; or mad, 1.4826 times the MAD"},
      {"--output", "FORM",
       "The survivors' mean (default), median, std, count, low or high; or a mask of the other "
       "values"},
  };
  const Flags nan = {{"--nan", "RULE", "propagate (default): a NaN gives NaN; omit: skip it"}};
  const Flags fill = {
      {"--fill", "V", "The value beyond the ends for --edge constant; default 0"},
      {"--min-count", "N", "A window of fewer values gives NaN; default 1"},
      {"--residual", "", "The sample minus the statistic"},
  };
  const Flags sliding = {
      {"--ranks", "A-B", "The mean of ranks A to B, zero-based and inclusive"},
      {"--before", "N", "The samples of a window before its output's own; default W / 2"},
      {"--trailing", "", "No output looks ahead; makes the default edge shrink"},
      {"--edge", "MODE", "reflect (default), mirror, nearest, wrap, constant, shrink, valid, hold"},
  };
  const Flags image = {
      {"--window", "HxW",
       fmt::format("The window's sides along the two axes, each 1 to {}", CLSIFT_MAX_WINDOW_SIDE)},
      {"--footprint", "F", "In place of --window: a file with 1 in the window's cells, or disc:R"},
      {"--axes", "A,B", "The axes of H and of W; default the last two"},
      {"--before", "AxB", "The samples of a window before its output's own; default half"},
  };
  const Flags volume = {
      {"--window", "DxHxW",
       fmt::format("The window's sides along the three axes, each 1 to {}",
                   CLSIFT_MAX_VOLUME_SIDE)},
      {"--footprint", "F", "In place of --window: a file with 1 in the window's cells, or ball:R"},
      {"--axes", "A,B,C", "The axes of D, of H and of W; default the last three"},
      {"--before", "AxBxC", "The samples of a window before its output's own; default half"},
  };
  const Flags one_rank = {
      {"--ranks", "R-R", "The value of rank R, zero-based"},
      {"--edge", "MODE", "reflect (default), mirror, nearest, wrap, constant, shrink or valid"},
      {"--trim", "P"},
      {"--mad"},
      {"--biweight", "C"},
      {"--own-rank"},
  };
  const Flags keep_type = {
      {"--keep-type", "", "Write the input's integer type, if each result is one of its values"}};
  const Flags ratio = {{"--ratio", "", "The sample divided by the statistic"}};
  const Flags spread = {
      {"--quantiles", "Q,Q", "Several quantiles: a first axis for an array, columns for a table"},
      {"--mad", "", "The median absolute deviation from the median, unscaled"},
  };
  const Flags events = {
      {"--merge-gap", "N", "The most other samples between two hits of an event; default 0"}};
  const Flags detect = {
      {"--above", "T", "A value strictly above T is a hit"},
      {"--above-file", "F", "The same, with one threshold a row"},
      {"--below", "T", "A value strictly below T is a hit"},
      {"--below-file", "F", "The same, with one threshold a row"},
      {"--output", "FORM",
       "any (default), count or first for each row; or a list of hits or events"},
      {"--skip", "F", "With any: rows whose flag in F is set are not read, and stay set"},
      {"--assume-finite", "", "Your word that there is no NaN or infinity"},
  };
  const Flags outliers = {
      {"--sigma", "K", "A hit lies more than K times the noise level from the baseline", true},
      {"--noise", "FROM", "residual (default), difference, or window: the Hampel filter"},
      {"--nan", "RULE", "omit, the default and the only rule: a NaN could only hide hits"},
      {"--output", "FORM", "hits (default), events, mask, or cleaned: hits become their baseline"},
      {"--side", "SIDE", "above (default), below or both"},
  };
  const Flags sort = {
      {"--descending", "", "The largest first; NaNs still go last"},
      {"--indices", "", "The int64 positions that sort each row, stably"},
  };
  const Flags match = {
      {"ROWS", "", "The rows to search, of 1 to 64 whole numbers each", true},
      {"QUERIES", "", "The queries, of 1 to 64 whole numbers each", true},
      {"--at-least", "K", "The distinct values that a row must share; default 3"},
      {"--range", "A:B", "Search rows A to B - 1 only"},
      {"--output", "FORM", "any (default), count or first for each query"},
  };
  return {
      {"filter", "A statistic of a sliding window",
       with_common({input, window, times, statistic, spread, own_rank, sliding, fill, ratio,
                    keep_type, nan})},
      {"filter2d", "A median or another rank of a window in an image",
       hiding("--axis", with_common({input, image, one_rank, quantile, fill, keep_type, nan}))},
      {"filter3d", "The same in a volume",
       hiding("--axis", with_common({input, volume, one_rank, quantile, fill, keep_type, nan}))},
      {"stats", "A statistic of each whole row",
       with_common({input, statistic, spread, nan, axes})},
      {"clip", "Sigma clipping of each whole row", with_common({input, clip, axes})},
      {"detect", "Values past a threshold", with_common({input, detect, events, times})},
      {"outliers", "Samples that stand out from a sliding baseline",
       with_common({input, window, times, statistic, sliding, fill, outliers, events})},
      {"sort", "Sort each row", with_common({input, sort})},
      {"match", "Rows that share values with a query", with_common({match})},
  };
}

}  // namespace clsift::options
