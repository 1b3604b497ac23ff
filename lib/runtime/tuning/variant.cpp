#include "runtime/tuning/variant.hpp"

#include <algorithm>

namespace clsift::core {
namespace {

// The values for `key`: the user's first, then the built-in one.
std::vector<std::string> tuned_values(const Runtime& runtime, const TuningKey& job,
                                      const std::string& key) {
  const std::shared_ptr<const Tuning> user = runtime.user_tuning();
  std::vector<std::string> values;
  for (const Tuning* tuning : {user.get(), &runtime.built_in_tuning()}) {
    const std::string* value = tuning->find(runtime.device(), job.operation, job.job_class, key);
    if (value != nullptr) values.push_back(*value);
  }
  return values;
}

void warn_of_value(Runtime& runtime, const TuningKey& job, const std::string& key,
                   const std::string& value) {
  runtime.warn(concat("the tuning \"", job.operation, " ", key, " ", value,
                      "\" is ignored, because this release has no such choice"));
}

int tuned_value(Runtime& runtime, const TuningKey& job, const VariantInfo& variant,
                const Parameter& parameter) {
  const std::string key = concat(variant.name, ".", parameter.name);
  for (const std::string& value : tuned_values(runtime, job, key)) {
    for (const int candidate : parameter.candidates) {
      if (concat(candidate) == value) return candidate;
    }
    warn_of_value(runtime, job, key, value);
  }
  return parameter.candidates.front();
}

}  // namespace

std::size_t choose_candidate(Runtime& runtime, const TuningKey& key,
                             const std::vector<Candidate>& candidates, const std::string& requested,
                             const std::vector<std::string_view>& preferred) {
  const auto index_of = [&](std::string_view name) {
    std::size_t index = 0;
    while (index < candidates.size() && candidates[index].info->name != name) ++index;
    return index;
  };
  std::vector<std::string> wishes{requested};
  if (is_auto(requested)) {
    wishes = tuned_values(runtime, key, "variant");
    wishes.insert(wishes.end(), preferred.begin(), preferred.end());
  }
  for (const std::string& wish : wishes) {
    const std::size_t index = index_of(wish);
    if (index < candidates.size() && candidates[index].obstacle.empty()) return index;
    if (index == candidates.size() && is_auto(requested))
      warn_of_value(runtime, key, "variant", wish);
  }
  if (const std::size_t index = index_of(wishes.back()); index < candidates.size()) {
    fail(Status::unsupported, "variant ", wishes.back(), " of ", key.operation,
         " cannot do this job: ", candidates[index].obstacle);
  }
  std::string known = "auto";
  for (const Candidate& candidate : candidates) known += concat(", ", candidate.info->name);
  reject("variant is \"", requested, "\"; ", key.operation, " has ", known);
}

Settings tuned_settings(Runtime& runtime, const TuningKey& key, const VariantInfo& variant) {
  Settings settings;
  for (const Parameter& parameter : variant.parameters) {
    settings[parameter.name] = tuned_value(runtime, key, variant, parameter);
  }
  return settings;
}

}  // namespace clsift::core
