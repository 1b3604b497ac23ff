#include "kernel_compare/report/cells.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace clsift::compare {
namespace {

std::string three_digits(double value) {
  return fmt::format("{:.{}f}", value, value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2);
}

std::string remarks(const Result& result) {
  std::vector<std::string> parts;
  if (!result.correct) parts.emplace_back("WRONG");
  if (result.is_users) parts.emplace_back("yours");
  if (result.chosen) parts.emplace_back("auto");
  if (result.slice < 1) parts.push_back(fmt::format("on a slice of 1/{:.0f}", 1 / result.slice));
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::vector<std::string> result_row(const Race& race, const Result& result) {
  const std::string compile = duration_text(result.compile_seconds);
  if (!result.kernel)
    return {result.label(), "-", "-", "-", "-", "-", "-", compile, remarks(result)};
  const Timing& time = *result.kernel;
  const double speedup = race.yardstick()->whole_job_time().median / result.whole_job_time().median;
  const auto share = race.copy_share(result);
  return {result.label(),
          duration_text(time.median),
          result.has_spread() ? fmt::format("{:.1f}%", 100 * (time.high - time.low) / time.median)
                              : "-",
          metric_text(result.items_per_second()),
          three_digits(speedup) + "x",
          share ? fmt::format("{:.1f}%", 100 * *share) : "-",
          result.total_seconds ? duration_text(*result.total_seconds) : "-",
          compile,
          remarks(result)};
}

std::string fastest_text(const std::vector<const Result*>& ranked) {
  if (ranked.empty()) return "-";
  if (ranked.size() == 1 || ranked[1]->is_clearly_behind(*ranked[0])) return ranked[0]->label();
  return ranked[0]->has_spread() ? ranked[0]->label() + " or " + ranked[1]->label()
                                 : "one repeat cannot tell";
}

}  // namespace

Cells race_cells(const Race& race) {
  const Result* yardstick = race.yardstick();
  Cells cells = {{"variant", "kernel", "spread", race.unit + "/s",
                  "vs " + (yardstick != nullptr ? yardstick->label() : race.textbook), "of copy",
                  "host to host", "compile", ""}};
  for (const Result& result : race.results) cells.push_back(result_row(race, result));
  return cells;
}

std::vector<std::string> race_notes(const Race& race) {
  std::vector<std::string> notes;
  for (const Result& result : race.results) {
    if (!result.correct) notes.push_back(result.label() + " is WRONG: " + result.fault);
  }
  for (const Skipped& skipped : race.skipped) {
    if (!skipped.failed && skipped.reason.starts_with("variant " + skipped.variant + " ")) {
      notes.push_back(skipped.reason);
      continue;
    }
    notes.push_back(fmt::format("{} {}: {}", skipped.variant.empty() ? "the job" : skipped.variant,
                                skipped.failed ? "FAILED" : "did not run", skipped.reason));
  }
  if (race.transfer_seconds) {
    notes.push_back("plain transfers to and from the device take " +
                    duration_text(*race.transfer_seconds));
  }
  if (race.fits_cache) notes.emplace_back("the data fits the device's cache; more may be slower");
  return notes;
}

std::string marked_label(const std::vector<const Race*>& races, const std::string& label) {
  return is_users(races, label) ? label + " (yours)" : label;
}

Cells sweep_cells(const std::vector<const Race*>& points) {
  const auto labels = labels_of(points);
  Cells cells = {{points.front()->unit + "/s at"}};
  for (const std::string& label : labels) cells[0].push_back(marked_label(points, label));
  const bool has_auto = std::ranges::any_of(
      points, [](const Race* race) { return race->auto_over_best().has_value(); });
  if (has_auto) cells[0].emplace_back("auto/best");
  cells[0].emplace_back("fastest");
  for (const Race* race : points) {
    auto& row = cells.emplace_back(1, race->point);
    for (const std::string& label : labels) {
      const auto result = std::ranges::find(race->results, label, &Result::label);
      row.push_back(result == race->results.end() ? "-"
                    : !result->kernel             ? "WRONG"
                                                  : metric_text(result->items_per_second()));
    }
    const auto gap = race->auto_over_best();
    if (has_auto) row.push_back(gap ? fmt::format("{:.2f}", *gap) : "-");
    row.push_back(fastest_text(race->ranking()));
  }
  return cells;
}

Cells device_cells(const std::vector<DeviceSummary>& devices) {
  Cells cells = {{"device", "kind", "compute units", "copy", "driver"}};
  for (const DeviceSummary& device : devices) {
    const double rate = device.copy_bytes_per_second;
    cells.push_back({device.name, device.kind, std::to_string(device.compute_units),
                     rate > 0 ? metric_text(rate) + "B/s" : "-",
                     device.platform + " " + device.driver});
  }
  return cells;
}

std::string duration_text(double seconds) {
  if (seconds >= 0.9995) return three_digits(seconds) + " s";
  if (seconds >= 0.9995e-3) return three_digits(seconds * 1e3) + " ms";
  return three_digits(seconds * 1e6) + " us";
}

std::string metric_text(double value) {
  for (const char* prefix : {"", "k", "M", "G"}) {
    if (value < 999.5) return three_digits(value) + " " + prefix;
    value /= 1000;
  }
  return three_digits(value) + " T";
}

}  // namespace clsift::compare
