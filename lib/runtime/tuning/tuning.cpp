#include "runtime/tuning/tuning.hpp"

#include <sstream>

#include "runtime/errors.hpp"
#include "runtime/programs/sources.hpp"
#include "runtime/system.hpp"

namespace clsift::core {
namespace {

constexpr std::string_view kMagic = "clsift-tuning";
constexpr int kVersion = 1;
constexpr std::string_view kDeviceScope = "device ";

bool matches(const std::string& pattern, const std::string& text) {
  return pattern == text || matches_wildcards(pattern, text);
}

// How closely a scope fits a device; 0 if it doesn't.
int closeness(const std::string& scope, const Device& device) {
  if (scope == "any") return 1;
  if (scope == concat("kind ", kind_name(device.kind))) return 2;
  return scope.starts_with(kDeviceScope) && matches(scope.substr(kDeviceScope.size()), device.name)
             ? 3
             : 0;
}

void check_first_line(const std::string& line) {
  std::istringstream words(line);
  std::string magic;
  int version = 0;
  if (!(words >> magic >> version) || magic != kMagic || version < 1) {
    reject_call("it is damaged: line 1 is not \"", kMagic, " ", kVersion, "\"");
  }
  if (version > kVersion) {
    reject_call("it has the newer version ", version, "; this release reads version ", kVersion);
  }
}

}  // namespace

Tuning Tuning::parse(std::string_view text) {
  std::istringstream lines{std::string(text)};
  std::string line;
  std::getline(lines, line);
  check_first_line(line);
  Tuning tuning;
  std::string scope;
  for (int number = 2; std::getline(lines, line); ++number) {
    line.erase(line.find_last_not_of(" \t\r") + 1);
    line.erase(0, line.find_first_not_of(" \t"));
    if (line.empty() || line.front() == '#') continue;
    if (line.front() == '[' && line.back() == ']') {
      scope = line.substr(1, line.size() - 2);
      if (scope == "any" || scope.starts_with("kind ") || scope.starts_with(kDeviceScope)) continue;
      reject_call("it is damaged: line ", number, " is not [any], [kind KIND] or [device NAME]");
    }
    std::istringstream words(line);
    TuningEntry entry{scope, {}, {}, {}, {}};
    std::string extra;
    if (scope.empty() ||
        !(words >> entry.operation >> entry.job_class >> entry.key >> entry.value) ||
        words >> extra) {
      reject_call("it is damaged: line ", number,
                  " is not OPERATION CLASS KEY VALUE under a [scope]");
    }
    tuning.entries.push_back(std::move(entry));
  }
  return tuning;
}

Tuning Tuning::built_in() {
  Tuning all;
  for (const EmbeddedFile& file : embedded_tuning()) {
    const Tuning part = parse(file.text);
    all.entries.insert(all.entries.end(), part.entries.begin(), part.entries.end());
  }
  return all;
}

std::string Tuning::text() const {
  std::string result = concat(kMagic, " ", kVersion, "\n");
  std::string_view scope;
  for (const TuningEntry& entry : entries) {
    if (entry.scope != scope) result += concat("\n[", entry.scope, "]\n");
    scope = entry.scope;
    result += concat(entry.operation, " ", entry.job_class, " ", entry.key, " ", entry.value, "\n");
  }
  return result;
}

const std::string* Tuning::find(const Device& device, std::string_view operation,
                                const std::string& job_class, std::string_view key) const {
  const std::string* value = nullptr;
  int closest = 1;
  for (const TuningEntry& entry : entries) {
    if (entry.operation != operation || entry.key != key) continue;
    const int fit = closeness(entry.scope, device);
    if (fit < closest || !matches(entry.job_class, job_class)) continue;
    closest = fit;
    value = &entry.value;
  }
  return value;
}

}  // namespace clsift::core
