#include "runtime/tuning/settings.hpp"

#include "runtime/errors.hpp"

namespace clsift::core {

JobTuning::JobTuning(const Runtime& runtime, const char* operation, std::string job_class)
    : runtime_(runtime),
      user_(runtime.user_tuning()),
      operation_(operation),
      job_class_(std::move(job_class)) {}

std::array<const std::string*, 2> JobTuning::values(std::string_view key) const {
  return {user_->find(runtime_.device(), operation_, job_class_, key),
          runtime_.built_in_tuning().find(runtime_.device(), operation_, job_class_, key)};
}

void JobTuning::warn_of_unknown(std::string_view key, const std::string& value) const {
  runtime_.warn(concat("the tuning \"", operation_, " ", key, " ", value,
                       "\" is ignored, because this release has no such choice"));
}

int JobTuning::value_of(const Variant& variant, const Parameter& parameter) const {
  if (parameter.is_in_program && !runtime_.device().has_compiler)
    return parameter.candidates.front();
  const std::string key = concat(variant.name, ".", parameter.name);
  for (const std::string* value : values(key)) {
    if (value == nullptr) continue;
    for (const int candidate : parameter.candidates) {
      if (concat(candidate) == *value) return candidate;
    }
    warn_of_unknown(key, *value);
  }
  return parameter.candidates.front();
}

int Settings::at(std::string_view parameter) const {
  const std::vector<Parameter>& all = variant_->parameters;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all[i].name == parameter)
      return tuning_ != nullptr ? tuning_->value_of(*variant_, all[i]) : values_.at(i);
  }
  fail(Status::internal_error, variant_->name, " has no parameter ", parameter);
}

void Settings::settle() {
  for (std::size_t i = 0; i < variant_->parameters.size(); ++i)
    values_.at(i) = tuning_->value_of(*variant_, variant_->parameters[i]);
  tuning_ = nullptr;
}

}  // namespace clsift::core
