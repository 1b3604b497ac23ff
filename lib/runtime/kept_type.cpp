#include "runtime/kept_type.hpp"

#include <bit>
#include <cmath>

namespace clsift::core {
namespace {

bool holds_value(DType dtype, double value) {
  const int digits = static_cast<int>(8 * bytes_of(dtype)) - (is_unsigned(dtype) ? 0 : 1);
  const double end = std::ldexp(1, digits);
  return value == std::floor(value) && value >= (is_unsigned(dtype) ? 0 : -end) && value < end;
}

bool is_one_rank_of_any_count(const shared::Statistic& statistic) {
  const auto quantile = std::bit_cast<double>(statistic.proportion);
  const bool rounds = statistic.method == shared::METHOD_LOWER ||
                      statistic.method == shared::METHOD_HIGHER ||
                      statistic.method == shared::METHOD_NEAREST;
  return statistic.kind == shared::QUANTILE && (rounds || quantile == 0 || quantile == 1);
}

// Both say why a result may be no value of the input, or nothing.
std::string fault_of(const shared::Statistic& statistic, Counts counts, DType input) {
  const Estimator& estimator = estimator_of(statistic);
  if ((estimator.need & (kQuantile | kMeanOfRanks)) == 0)
    return concat(estimator.name, " is no value of its window");
  if (is_one_rank_of_any_count(statistic)) return {};
  const char* const cure =
      estimator.need == kQuantile ? "; the methods lower, higher and nearest pick one" : "";
  if (counts.least < counts.most)
    return concat("windows differ in size, so a result may lie between two values", cure);
  if (kept_ranks(statistic, counts.most, working_type(input)).count == 1) return {};
  return concat("in a window of ", counts.most, " the result lies between two values", cure);
}

std::string fault_of(const WindowRules& rules, Counts counts, DType input, bool is_ratio) {
  if (rules.residual || is_ratio)
    return concat(is_ratio ? "a ratio" : "a residual", " is no value of the input");
  if (rules.edge == CLSIFT_EDGE_CONSTANT && !holds_value(input, rules.fill))
    return concat("fill is ", rules.fill, ", which is no ", name_of(input));
  if (counts.least < rules.statistic.least_count)
    return concat("a window may hold only ", counts.least, " values, and then gives NaN");
  return {};
}

}  // namespace

bool keeps_integers(const clsift_layout& input, const clsift_layout* output, bool is_asked) {
  return !is_float(checked_dtype("input", input.dtype)) &&
         (is_asked || (output != nullptr && output->dtype == input.dtype));
}

void check_kept_type(DType input, const WindowRules& rules, Counts counts,
                     const std::vector<cl_ulong>& quantiles, bool is_ratio) {
  const auto refuse_any = [&](const std::string& fault) {
    if (fault.empty()) return;
    reject("keep_type", " is set, or the output has the input's type, but the result cannot stay ",
           name_of(input), ", only be ", name_of(working_type(input)), ": ", fault);
  };
  refuse_any(fault_of(rules, counts, input, is_ratio));
  shared::Statistic statistic = rules.statistic;
  refuse_any(fault_of(statistic, counts, input));
  for (const cl_ulong quantile : quantiles) {
    statistic.proportion = quantile;
    refuse_any(fault_of(statistic, counts, input));
  }
}

void check_kept_type_of_plan(DType output) {
  if (is_float(output) || bytes_of(output) < 8) return;
  fail_for(Status::unsupported, "keep_type", " is set for ", name_of(output),
           ", whose values past 2^53 the work in float64 would change; only a call on host memory "
           "can look for those, so convert the data to a type of 32 bits");
}

}  // namespace clsift::core
