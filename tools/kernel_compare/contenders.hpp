// Who runs in a race: the library's variants with their settings, and the user's kernels.
#pragma once

#include <clsift/context.hpp>
#include <string>
#include <utility>
#include <vector>

#include "catalog.hpp"
#include "options/command_line.hpp"
#include "runtime/tuning/tuning.hpp"

namespace clsift::compare {

struct Setting {
  std::string key;  // VARIANT.PARAMETER
  std::string value;
};

struct Contender {
  std::string name;  // A variant, "auto", or the path of a user's kernel.
  std::vector<Setting> settings{};
  bool is_file{};
  std::string kernel{};  // One of the variant's, if that was asked for by name.

  // What the library is asked to run.
  [[nodiscard]] const std::string& requested() const { return kernel.empty() ? name : kernel; }
  // Such as "group=32 lanes=8", or "kernel=general-lanes".
  [[nodiscard]] std::string settings_text() const;
};

// The operation whose variants and tuning `operation` uses.
std::string tuned_operation(const std::string& operation);

// From the library's catalog. The first is the textbook one.
std::vector<core::VariantInfo> variants_of(const std::string& operation);

// What one name in --variant enters: a variant, a kernel, "kernels" or "auto". None if unknown.
std::vector<Contender> contenders_named(const std::string& operation, const std::string& name);

// As --variant, --set and --kernel say.
std::vector<Contender> contenders_of(const options::Arguments& arguments);

// The text of `kernel-compare list`.
std::string catalog_text();

core::Runtime& runtime_of(const Context& context);

// Puts a contender's settings over the context's tuning while it lives.
class ScopedSettings {
 public:
  ScopedSettings(const Context& context, const std::string& operation, const Contender& contender);
  ScopedSettings(const ScopedSettings&) = delete;
  ScopedSettings& operator=(const ScopedSettings&) = delete;
  ~ScopedSettings();

 private:
  core::Runtime& runtime_;
  core::Tuning before_;
};

}  // namespace clsift::compare
