// What both programs do round their work.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace clsift::options {

// Sets up the standard streams and the signals, and gives the exit status of `work`. A failure is
// printed after `error_prefix`.
int run_program(const char* error_prefix, int count, char** words,
                const std::function<int(const std::vector<std::string>&)>& work);

}  // namespace clsift::options
