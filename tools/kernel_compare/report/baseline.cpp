#include "kernel_compare/report/baseline.hpp"

#include <fmt/format.h>

#include "kernel_compare/report/text.hpp"

namespace clsift::compare {
namespace {

const Result* earlier(const Run& before, const Race& race, const std::string& label) {
  for (const Race& old : before.races) {
    if (old.device != race.device || old.job != race.job) continue;
    if (const Result* result = find_timed(old, label)) return result;
  }
  return nullptr;
}

}  // namespace

Changes changes_since(const Run& before, const Run& now, double tolerance) {
  Changes changes;
  for (const Race& race : now.races) {
    Cells cells = {{"variant", "before", "now", "change", ""}};
    const auto add = [&](const std::string& label, const Result* result) {
      const Result* old = earlier(before, race, label);
      if (old == nullptr) {
        if (result != nullptr) cells.push_back({label, "-", "-", "-", "not in the baseline"});
        return;
      }
      ++changes.compared;
      const Timing then = old->whole_job_time();
      if (result == nullptr) {
        ++changes.regressions;
        cells.push_back({label, duration_text(then.median), "-", "-", "NO LONGER TIMED"});
        return;
      }
      const Timing time = result->whole_job_time();
      const bool slower = clearly_slower(time, then, tolerance);
      const bool faster = clearly_slower(then, time, tolerance);
      changes.regressions += slower ? 1 : 0;
      cells.push_back({label, duration_text(then.median), duration_text(time.median),
                       fmt::format("{:+.1f}%", 100 * (time.median / then.median - 1)),
                       slower   ? "SLOWER"
                       : faster ? "faster"
                                : "within the noise"});
    };
    for (const Result& result : race.results)
      add(result.label(), result.kernel ? &result : nullptr);
    for (const Skipped& skipped : race.skipped) add(skipped.variant, nullptr);
    if (cells.size() == 1) continue;
    changes.text += fmt::format("{}\n  on {}\n{}\n", race.job, race.device, table_text(cells));
  }
  changes.text += fmt::format("{} of {} results are worse than the baseline.\n",
                              changes.regressions, changes.compared);
  return changes;
}

}  // namespace clsift::compare
