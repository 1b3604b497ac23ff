// What a job would take on a device, by the costs in the tables.
#pragma once

#include <vector>

#include "runtime/programs/program.hpp"

namespace clsift::core {

struct Forecast {
  double seconds = 0;               // Of its kernels, once they are compiled.
  std::vector<Program> programs{};  // The main ones that the device would have to compile.

  Forecast& operator+=(const Forecast& other) {
    seconds += other.seconds;
    programs.insert(programs.end(), other.programs.begin(), other.programs.end());
    return *this;
  }
};

}  // namespace clsift::core
