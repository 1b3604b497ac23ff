// A variant's parameters, and the values that the tuning gives them for one job.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/runtime.hpp"

namespace clsift::core {

// Something to tune. Every candidate must give right results on every device and job, so the
// launcher clamps it to what fits. The first holds where no tuning says otherwise.
struct Parameter {
  std::string_view name;
  std::vector<int> candidates;
  bool is_in_program = false;  // Then a device with no compiler has only the first.
};

inline constexpr bool kInProgram = true;

// A name for one or more kernels, which share its parameters.
struct Variant {
  const char* name;
  std::vector<Parameter> parameters{};
};

// What the user's tuning, and after it the built-in one, says about one class of jobs.
class JobTuning {
 public:
  JobTuning(const Runtime& runtime, const char* operation, std::string job_class);

  // Null where one of the two has no line for `key`.
  [[nodiscard]] std::array<const std::string*, 2> values(std::string_view key) const;
  [[nodiscard]] int value_of(const Variant& variant, const Parameter& parameter) const;
  void warn_of_unknown(std::string_view key, const std::string& value) const;

 private:
  const Runtime& runtime_;
  std::shared_ptr<const Tuning> user_;
  const char* operation_;
  std::string job_class_;
};

// The value of each of a variant's parameters, for one device and job.
class Settings {
 public:
  Settings() = default;
  // It looks up only what it is asked for, since most kernels that are weighed never run.
  Settings(const JobTuning& tuning, const Variant& variant)
      : tuning_(&tuning), variant_(&variant) {}

  [[nodiscard]] int at(std::string_view parameter) const;
  // Looks up all, so that it can outlive the tuning.
  void settle();

 private:
  const JobTuning* tuning_ = nullptr;
  const Variant* variant_ = nullptr;
  std::array<int, 8> values_{};
};

}  // namespace clsift::core
