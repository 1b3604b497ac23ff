// Tuning as data: the user's tuning file and the built-in defaults have one format.
//
//     clsift-tuning 1
//     [device NAME]                      or [kind cpu], [kind gpu], [kind other], [any]
//     filter  mean-256-*  network.group  32
//     filter  *           variant        network
//
// A line holds an operation, a job class, a key and a value. Job classes and device names may use
// the shell's wildcards. A device beats a kind, which beats [any]; among equals the last line wins.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/device/device.hpp"

namespace clsift::core {

struct TuningEntry {
  std::string scope;  // What stands in the brackets.
  std::string operation;
  std::string job_class;
  std::string key;  // "variant", or VARIANT.PARAMETER.
  std::string value;

  bool operator==(const TuningEntry&) const = default;
};

struct Tuning {
  std::vector<TuningEntry> entries;

  // Throws an Error that names the line, if the text is damaged or of a newer version.
  static Tuning parse(std::string_view text);
  // Every defaults.tuning of the library.
  static Tuning built_in();

  [[nodiscard]] std::string text() const;
  // The value that applies, or null.
  [[nodiscard]] const std::string* find(const Device& device, std::string_view operation,
                                        const std::string& job_class, std::string_view key) const;
};

}  // namespace clsift::core
