#include "kernel_compare/report/baseline.hpp"

#include <fmt/format.h>

#include "kernel_compare/report/text.hpp"

namespace clsift::compare {
namespace {

// The further label of a result that `auto` ran or would run; empty for any other. Only the
// settings of `auto` name their variant, as in "general.lanes=8".
std::string auto_label(const Result& result) {
  if (result.chosen) return "auto";
  return result.settings.find('.') == std::string::npos ? "" : "auto " + result.settings;
}

const Result* earlier(const Run& before, const Race& race, const std::string& label) {
  if (label.empty()) return nullptr;
  for (const Race& old : before.races) {
    if (old.device != race.device || old.job != race.job) continue;
    for (const Result& result : old.results) {
      if (result.kernel && (result.label() == label || auto_label(result) == label)) return &result;
    }
  }
  return nullptr;
}

// Empty if both ran the same. A saved run may lack the names of its kernels.
std::string switch_text(const Result& old, const Result& now) {
  const bool has_kernels = !old.kernel_name.empty() && !now.kernel_name.empty();
  const std::string& from = has_kernels ? old.kernel_name : old.variant;
  const std::string& to = has_kernels ? now.kernel_name : now.variant;
  return from == to ? "" : fmt::format("; ran {}, now runs {}", from, to);
}

}  // namespace

Changes changes_since(const Run& before, const Run& now, double tolerance) {
  Changes changes;
  for (const Race& race : now.races) {
    Cells cells = {{"variant", "before", "now", "change", ""}};
    const auto compare = [&](const std::string& label, const Result& old, const Result* result) {
      ++changes.compared;
      const Timing then = old.whole_job_time();
      if (result == nullptr || !result->kernel) {
        ++changes.regressions;
        cells.push_back({label, duration_text(then.median), "-", "-", "NO LONGER TIMED"});
        return;
      }
      const Timing time = result->whole_job_time();
      const bool slower = clearly_slower(time, then, tolerance);
      const bool faster = clearly_slower(then, time, tolerance);
      const char* verdict = slower ? "SLOWER" : faster ? "faster" : "within the noise";
      changes.regressions += slower ? 1 : 0;
      cells.push_back({label, duration_text(then.median), duration_text(time.median),
                       fmt::format("{:+.1f}%", 100 * (time.median / then.median - 1)),
                       verdict + switch_text(old, *result)});
    };
    for (const Result& result : race.results) {
      const Result* same = earlier(before, race, result.label());
      const Result* old_choice = earlier(before, race, auto_label(result));
      if (same != nullptr) compare(result.label(), *same, &result);
      if (old_choice != nullptr && old_choice->variant != result.variant) {
        compare(auto_label(result), *old_choice, &result);
      } else if (same == nullptr && result.kernel) {
        cells.push_back({result.label(), "-", "-", "-", "not in the baseline"});
      }
    }
    for (const Skipped& skipped : race.skipped) {
      if (const Result* old = earlier(before, race, skipped.variant))
        compare(skipped.variant, *old, nullptr);
    }
    if (cells.size() == 1) continue;
    changes.text += fmt::format("{}\n  on {}\n{}\n", race.job, race.device, table_text(cells));
  }
  changes.text += fmt::format("{} of {} results are worse than the baseline.\n",
                              changes.regressions, changes.compared);
  return changes;
}

}  // namespace clsift::compare
