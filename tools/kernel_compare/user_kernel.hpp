// The user's own kernel, as one more variant.
#pragma once

#include <clsift/program.hpp>
#include <map>
#include <string>

#include "kernel_compare/workload.hpp"

namespace clsift::compare {

class UserKernel {
 public:
  explicit UserKernel(std::string path);

  [[nodiscard]] bool mentions(std::string_view word) const {
    return source_.find(word) != std::string::npos;
  }

  // Builds the file once for each set of macros.
  Launcher plan(const Bench& bench, const Workload& workload);

 private:
  std::string path_;
  std::string source_;
  std::map<std::string, Program> programs_;
};

}  // namespace clsift::compare
