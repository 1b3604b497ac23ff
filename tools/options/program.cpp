#include "options/program.hpp"

#include <cerrno>
#include <cstdio>
#include <new>

#include "io/errors.hpp"
#include "io/system.hpp"
#include "options/command_line.hpp"

namespace clsift::options {

int run_program(const char* error_prefix, int count, char** words,
                const std::function<int(const std::vector<std::string>&)>& work) {
  try {
    const int status = work(io::system::start_program(error_prefix, count, words));
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
      io::system_failure(errno, "cannot write standard output");
    return status;
  } catch (const std::bad_alloc&) {
    std::fprintf(stderr, "%sthe host is out of memory\n", error_prefix);
    return 1;
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "%s%s\n", error_prefix, io::printable(failure.what()).c_str());
    return exit_status(failure);
  }
}

}  // namespace clsift::options
