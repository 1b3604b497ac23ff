#include "kernel_compare/contenders.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "api/handles.hpp"
#include "io/memory.hpp"
#include "options/values.hpp"

namespace clsift::compare {
namespace {

using options::Arguments;
using options::split;
using options::wrong_call;

std::string parameters_text(const core::VariantInfo& variant) {
  std::string text;
  for (const core::Parameter& parameter : variant.parameters) {
    text += fmt::format("\n    {}.{}={}", variant.name, parameter.name,
                        fmt::join(parameter.candidates, ","));
  }
  return text;
}

// The settings that one --set lists.
std::vector<Setting> alternatives(const std::string& operation, const std::string& text) {
  const auto sides = split(text, '=');
  std::string known;
  for (const core::VariantInfo& variant : variants_of(operation)) {
    known += parameters_text(variant);
    for (const core::Parameter& parameter : variant.parameters) {
      if (sides.size() != 2 || sides[0] != fmt::format("{}.{}", variant.name, parameter.name))
        continue;
      const std::string candidates = fmt::format("{}", fmt::join(parameter.candidates, ","));
      const auto allowed = split(candidates, ',');
      std::vector<Setting> settings;
      for (const std::string& value : sides[1] == "all" ? allowed : split(sides[1], ',')) {
        if (std::find(allowed.begin(), allowed.end(), value) == allowed.end()) {
          wrong_call(
              fmt::format("--set is \"{}\"; {} takes {} or all", text, sides[0], candidates));
        }
        settings.push_back({sides[0], value});
      }
      return settings;
    }
  }
  wrong_call(fmt::format("--set is \"{}\"; {} has these parameters:{}", text, operation, known));
}

}  // namespace

std::string Contender::settings_text() const {
  std::vector<std::string> words;
  if (!kernel.empty()) words.push_back("kernel=" + kernel);
  for (const auto& [key, value] : settings) {
    words.push_back((name == "auto" ? key : key.substr(name.size() + 1)) + "=" + value);
  }
  return fmt::format("{}", fmt::join(words, " "));
}

std::string tuned_operation(const std::string& operation) {
  if (operation == "filter3d") return "filter2d";
  return operation == "outliers" ? "filter" : operation;
}

std::vector<core::VariantInfo> variants_of(const std::string& operation) {
  return core::variants_of(tuned_operation(operation));
}

std::vector<Contender> contenders_named(const std::string& operation, const std::string& name) {
  if (name == "auto") return {{name}};
  std::vector<Contender> contenders;
  for (const core::VariantInfo& variant : variants_of(operation)) {
    if (name == variant.name || (name == "kernels" && variant.kernels.empty()))
      contenders.push_back({variant.name});
    for (const char* kernel : variant.kernels) {
      if (name == kernel || name == "kernels")
        contenders.push_back({.name = variant.name, .kernel = kernel});
    }
  }
  return contenders;
}

std::vector<Contender> contenders_of(const Arguments& arguments) {
  const std::string& operation = arguments.command;
  std::vector<std::string> all;
  for (const core::VariantInfo& variant : variants_of(operation)) all.emplace_back(variant.name);
  std::vector<Contender> contenders;
  for (const std::string& name :
       arguments.has("--variant") ? split(arguments.text("--variant"), ',') : all) {
    const std::vector<Contender> named = contenders_named(operation, name);
    contenders.insert(contenders.end(), named.begin(), named.end());
    if (named.empty()) {
      options::refuse(
          arguments, "--variant",
          fmt::format("from auto, {}, or kernels as `list` shows them", fmt::join(all, ", ")));
    }
  }
  for (const std::string& text : arguments.all("--set")) {
    const std::vector<Setting> settings = alternatives(operation, text);
    for (const Contender& contender : std::exchange(contenders, {})) {
      if (contender.name == "auto" || text.starts_with(contender.name + ".")) {
        for (const Setting& one : settings)
          contenders.emplace_back(contender).settings.push_back(one);
      } else {
        contenders.push_back(contender);
      }
    }
  }
  for (const std::string& path : arguments.all("--kernel")) {
    if (io::load_file(path).size() == 0) wrong_call("--kernel " + path + " is empty");
    contenders.push_back({.name = path, .is_file = true});
  }
  return contenders;
}

std::string catalog_text() {
  std::string text;
  for (const core::OperationInfo& operation : core::catalog()) {
    text += fmt::format("{}\n", operation.name);
    for (const core::VariantInfo& variant : operation.variants) {
      text += fmt::format("  {}{}\n", variant.name, parameters_text(variant));
      for (const char* kernel : variant.kernels) text += fmt::format("    kernel {}\n", kernel);
    }
  }
  return text;
}

core::Runtime& runtime_of(const Context& context) { return context.get()->devices.main(); }

ScopedSettings::ScopedSettings(const Context& context, const std::string& operation,
                               const Contender& contender)
    : runtime_(runtime_of(context)), before_(*runtime_.user_tuning()) {
  core::Tuning tuning = before_;
  for (const auto& [key, value] : contender.settings) {
    tuning.entries.push_back({"device *", tuned_operation(operation), "*", key, value});
  }
  runtime_.replace_user_tuning(std::move(tuning));
}

ScopedSettings::~ScopedSettings() { runtime_.replace_user_tuning(std::move(before_)); }

}  // namespace clsift::compare
