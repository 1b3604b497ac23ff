// What a race comes to, in one line.
#include <fmt/format.h>

#include <algorithm>

#include "kernel_compare/results.hpp"

namespace clsift::compare {
namespace {

using Ranking = std::vector<const Result*>;

double time_ratio(const Result& slow, const Result& fast) {
  return slow.whole_job_time().median / fast.whole_job_time().median;
}

std::string winner_text(const Ranking& ranked) {
  if (ranked.empty()) return "no variant gave a right result";
  if (ranked.size() == 1) return fmt::format("only {} was timed", ranked[0]->label());
  if (!ranked[0]->has_spread()) return "one repeat cannot name a winner";

  std::vector<std::string> leaders;
  const Result* next = nullptr;
  for (const Result* result : ranked) {
    if (!result->is_clearly_behind(*ranked[0])) {
      leaders.push_back(result->label());
    } else if (next == nullptr) {
      next = result;
    }
  }
  const double lead = next == nullptr ? 1 : time_ratio(*next, *ranked[0]);
  if (leaders.size() == 1) {
    return fmt::format("{} is fastest, {:.2f} times as fast as {}", leaders[0], lead,
                       next->label());
  }
  const std::string last = leaders.back();
  leaders.pop_back();
  const auto tie =
      fmt::format("no clear difference between {} and {}", fmt::join(leaders, ", "), last);
  if (next == nullptr) return tie;
  return fmt::format("{}; {} takes {:.2f} times as long", tie, next->label(), lead);
}

// Beside the library's fastest, if there is one.
std::string place_text(const Result& own, const Ranking& ranked) {
  const auto place = std::ranges::find(ranked, &own) - ranked.begin() + 1;
  const auto best = std::ranges::find_if(ranked, [](const Result* one) { return !one->is_users; });
  std::string text = own.has_spread()
                         ? fmt::format("{} is number {} of {}", own.label(), place, ranked.size())
                         : own.label() + " is right";
  if (best == ranked.end()) return text;
  const bool is_clear = own.is_clearly_behind(**best) || (*best)->is_clearly_behind(own);
  return fmt::format("{}, and took {:.2f} times as long as {}{}", text, time_ratio(own, **best),
                     (*best)->label(),
                     is_clear || !own.has_spread() ? "" : ", which is within the noise");
}

}  // namespace

std::string Race::verdict() const {
  const Ranking ranked = ranking();
  std::string text = winner_text(ranked);
  for (const Result& result : results) {
    if (!result.is_users) continue;
    text += "; your " + (result.kernel ? place_text(result, ranked) : result.label() + " is WRONG");
  }
  for (const Skipped& one : skipped) {
    if (one.is_users) text += fmt::format("; your {} did not run", one.variant);
  }
  return text;
}

}  // namespace clsift::compare
