#include "runtime/tuning/abilities.hpp"

#include <utility>

namespace clsift::core {
namespace {

constexpr std::pair<unsigned, const char*> kStatisticNames[] = {
    {kQuantile, "quantiles"},
    {kMeanOfRanks, "means of ranks"},
    {kMad, "the MAD"},
    {kSums, "the biweight"},
    {kStanding, "own ranks"},
    {kWideQuantile, "quantiles that are widened to float64"},
    {kExtreme, "the minimum, the maximum"},
    {kPlainMean, "the plain mean"},
    {kSingleRank, "a single rank"},
};

std::string names_of(unsigned statistics) {
  std::string names;
  statistics &= ~kAnyQuestions;
  for (const auto& [one, name] : kStatisticNames) {
    if ((statistics & one) == 0) continue;
    statistics -= one;
    names += concat(names.empty() ? "" : statistics != 0 ? ", " : " and ", name);
  }
  return names;
}

template <class... Parts>
bool refuse(std::string* refusal, const Parts&... parts) {
  if (refusal != nullptr) *refusal = concat(parts...);
  return false;
}

}  // namespace

bool can_meet(const Abilities& kernel, const Demands& job, std::string* refusal) {
  if (job.follows_marks && kernel.gaps != Gaps::taken) return false;
  if (job.has_ranges && !kernel.ranges)
    return refuse(refusal, "it takes no ranges, and so no windows in time");
  if (job.statistic != 0 && (job.statistic & kernel.statistics) == 0)
    return refuse(refusal, "it takes only ", refusal ? names_of(kernel.statistics) : "");
  return job.planes <= kernel.planes ||
         refuse(refusal, "it takes ", kernel.planes, " of the quantiles at a time");
}

bool are_kept(const Limits& limits, std::string* refusal) {
  for (const auto& [what, value, most, least, unit, advice] : limits) {
    if (least <= value && value <= most) continue;
    if (unit == nullptr) return refuse(refusal, "it needs ", what);
    return refuse(refusal, "on this device it takes ", what, value > most ? " of up to " : " from ",
                  value > most ? most : least, unit, ", not ", value, advice);
  }
  return true;
}

}  // namespace clsift::core
