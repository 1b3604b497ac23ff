// What both programs do round their work.
#pragma once

#include <functional>

namespace clsift::options {

// Sets up the standard streams and the signals, and gives the exit status of `work`. A failure is
// printed after `error_prefix`.
int run_program(const char* error_prefix, const std::function<int()>& work);

}  // namespace clsift::options
