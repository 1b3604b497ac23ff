#include "runtime/tuning/table.hpp"

namespace clsift::core {
namespace {

int tuned_value(const Runtime& runtime, const TuningKey& job, const Variant& variant,
                const Parameter& parameter) {
  const std::string key = concat(variant.name, ".", parameter.name);
  for (const std::string& value : tuned_values(runtime, job, key)) {
    for (const int candidate : parameter.candidates) {
      if (concat(candidate) == value) return candidate;
    }
    warn_of_tuning(runtime, job, key, value);
  }
  return parameter.candidates.front();
}

}  // namespace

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

Settings tuned_settings(const Runtime& runtime, const TuningKey& job, const Variant& variant) {
  Settings settings;
  for (const Parameter& parameter : variant.parameters) {
    settings[parameter.name] = tuned_value(runtime, job, variant, parameter);
  }
  return settings;
}

void warn_of_tuning(const Runtime& runtime, const TuningKey& job, const std::string& key,
                    const std::string& value) {
  runtime.warn(concat("the tuning \"", job.operation, " ", key, " ", value,
                      "\" is ignored, because this release has no such choice"));
}

}  // namespace clsift::core
