#include "io/standard_streams.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "io/errors.hpp"

namespace clsift::io {

void occupy_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(stream, F_GETFD) >= 0) continue;
    // open takes the lowest free number. A folder is of no use even if reopened as /dev/stdout.
    const int opened =
        stream == STDERR_FILENO ? ::open("/dev/null", O_WRONLY) : ::open("/", O_PATH);
    if (opened < 0) system_failure(errno, "cannot replace a closed standard stream");
  }
}

void flush_standard_output() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    system_failure(errno, "cannot write standard output");
  }
}

}  // namespace clsift::io
