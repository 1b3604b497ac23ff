// What a clsift_plan is inside: a launcher that is compiled and warmed up, and its arrays.
#pragma once

#include <memory>
#include <string>

#include "runtime/launching/launcher.hpp"

namespace clsift::core {

struct Plan {
  Runtime runtime;
  Layouts layouts;
  std::shared_ptr<const Launcher> launcher;
  Names names;
  std::string job_class;

  // Launches each kernel once, on a private queue, and waits.
  void rehearse() const;
};

}  // namespace clsift::core
