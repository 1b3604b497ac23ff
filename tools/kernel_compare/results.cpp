#include "kernel_compare/results.hpp"

#include <algorithm>

namespace clsift::compare {

std::string Result::label() const { return settings.empty() ? variant : variant + " " + settings; }

bool Result::is_clearly_behind(const Result& other) const {
  return has_spread() && other.has_spread() &&
         clearly_slower(whole_job_time(), other.whole_job_time());
}

std::vector<const Result*> Race::ranking() const {
  std::vector<const Result*> ranked;
  for (const Result& result : results) {
    if (result.correct && result.kernel) ranked.push_back(&result);
  }
  std::stable_sort(ranked.begin(), ranked.end(), [](const Result* a, const Result* b) {
    return a->whole_job_time().median < b->whole_job_time().median;
  });
  return ranked;
}

const Result* Race::yardstick() const {
  if (const Result* base = find_timed(*this, textbook)) return base;
  const auto ranked = ranking();
  const auto slowest =
      std::find_if(ranked.rbegin(), ranked.rend(), [](auto* one) { return !one->is_users; });
  return slowest != ranked.rend() ? *slowest : ranked.empty() ? nullptr : ranked.back();
}

std::optional<double> Race::speedup(const Result& result) const {
  const Result* base = find_timed(*this, textbook);
  if (base == nullptr || !result.kernel) return std::nullopt;
  return base->whole_job_time().median / result.whole_job_time().median;
}

std::optional<double> Race::copy_share(const Result& result) const {
  if (copy_bytes_per_second <= 0 || !result.kernel) return std::nullopt;
  return result.bytes / result.kernel->median / copy_bytes_per_second;
}

std::optional<double> Race::auto_over_best() const {
  const auto ranked = ranking();
  for (const Result* result : ranked) {
    if (result->chosen) return result->whole_job_time().median / ranked[0]->whole_job_time().median;
  }
  return std::nullopt;
}

bool Race::passed() const {
  return std::all_of(results.begin(), results.end(), [](const Result& r) { return r.correct; }) &&
         std::none_of(skipped.begin(), skipped.end(), [](const Skipped& s) { return s.failed; });
}

void Run::append(const Run& other) {
  library_version = other.library_version;
  for (const DeviceSummary& device : other.devices) {
    std::erase_if(devices, [&](const DeviceSummary& known) { return known.name == device.name; });
    devices.push_back(device);
  }
  races.insert(races.end(), other.races.begin(), other.races.end());
}

std::vector<std::vector<const Race*>> Run::groups() const {
  std::vector<std::vector<const Race*>> found;
  for (const Race& race : races) {
    const auto same = std::find_if(found.begin(), found.end(), [&](const auto& group) {
      return !race.sweep.empty() && group[0]->sweep == race.sweep &&
             group[0]->device == race.device && group[0]->line == race.line;
    });
    (same == found.end() ? found.emplace_back() : *same).push_back(&race);
  }
  return found;
}

std::vector<std::string> labels_of(const std::vector<const Race*>& races) {
  std::vector<std::string> labels;
  for (const Race* race : races) {
    for (const Result& result : race->results) {
      const std::string label = result.label();
      if (std::find(labels.begin(), labels.end(), label) == labels.end()) labels.push_back(label);
    }
  }
  return labels;
}

bool is_users(const std::vector<const Race*>& races, const std::string& label) {
  return std::ranges::any_of(races, [&](const Race* race) {
    return std::ranges::any_of(
        race->results, [&](const Result& one) { return one.is_users && one.label() == label; });
  });
}

const Result* find_timed(const Race& race, const std::string& label) {
  for (const Result& result : race.results) {
    if (result.kernel && result.label() == label) return &result;
  }
  return nullptr;
}

}  // namespace clsift::compare
