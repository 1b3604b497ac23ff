#include "options/program.hpp"

#include <cstdio>
#include <new>

#include "io/fatal_signals.hpp"
#include "io/standard_streams.hpp"
#include "options/command_line.hpp"

namespace clsift::options {

int run_program(const char* error_prefix, const std::function<int()>& work) {
  try {
    io::occupy_closed_streams();
    io::handle_fatal_signals(error_prefix);
    const int status = work();
    io::flush_standard_output();
    return status;
  } catch (const std::bad_alloc&) {
    std::fprintf(stderr, "%sthe host is out of memory\n", error_prefix);
    return 1;
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "%s%s\n", error_prefix, failure.what());
    return exit_status(failure);
  }
}

}  // namespace clsift::options
