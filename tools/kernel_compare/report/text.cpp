#include "kernel_compare/report/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace clsift::compare {

std::string table_text(const Cells& cells) {
  std::vector<std::size_t> widths(cells.front().size());
  for (const auto& row : cells) {
    for (std::size_t c = 0; c < row.size(); ++c) widths[c] = std::max(widths[c], row[c].size());
  }
  std::string text;
  for (const auto& row : cells) {
    text += fmt::format("  {:<{}}", row.front(), widths.front());
    for (std::size_t c = 1; c + 1 < row.size(); ++c)
      text += fmt::format("  {:>{}}", row[c], widths[c]);
    text += row.back().empty() ? "\n" : "  " + row.back() + "\n";
  }
  return text;
}

std::string race_text(const Race& race) {
  std::string text = fmt::format("{}\n  on {}{}\n", race.job, race.device,
                                 race.job_class.empty() ? "" : ", tuned as " + race.job_class);
  if (!race.results.empty()) text += table_text(race_cells(race));
  for (const std::string& note : race_notes(race)) text += "  (" + note + ")\n";
  if (!race.results.empty() || std::ranges::any_of(race.skipped, &Skipped::is_users))
    text += "  Verdict: " + race.verdict() + ".\n";
  return text + "\n";
}

std::string sweep_text(const std::vector<const Race*>& points) {
  return fmt::format("{}\n  on {}\n{}\n", points.front()->sweep, points.front()->device,
                     table_text(sweep_cells(points)));
}

std::string auto_text(const Run& run) {
  constexpr double kMiss = 1.15;
  int points = 0;
  Cells misses = {{"job", "auto runs", "fastest", "auto/best", "device"}};
  for (const Race& race : run.races) {
    const auto gap = race.auto_over_best();
    if (!gap) continue;
    ++points;
    if (*gap <= kMiss) continue;
    const auto ranked = race.ranking();
    const auto chosen =
        std::find_if(ranked.begin(), ranked.end(), [](const Result* r) { return r->chosen; });
    const bool is_clear = (*chosen)->is_clearly_behind(*ranked[0]);
    misses.push_back({race.job, (*chosen)->label(), ranked[0]->label(),
                      fmt::format("{:.2f}{}", *gap,
                                  is_clear                  ? ""
                                  : ranked[0]->has_spread() ? " (spreads overlap)"
                                                            : " (one repeat)"),
                      race.device});
  }
  const int missed = static_cast<int>(misses.size()) - 1;
  return fmt::format("auto is within 15% of the fastest variant at {} of {} points.\n{}",
                     points - missed, points, missed > 0 ? table_text(misses) : "");
}

}  // namespace clsift::compare
