#include "runtime/device/process.hpp"

#include <unistd.h>

#include "runtime/errors.hpp"

namespace clsift::core {

bool is_forked_child() {
  static const pid_t first_user = getpid();
  return getpid() != first_user;
}

void require_own_process() {
  if (!is_forked_child()) return;
  fail(Status::unsupported,
       "this process was made by fork after its parent had started OpenCL, which does not work "
       "there. Fork before the first call of clsift, or start a new program: exec, or in Python's "
       "multiprocessing the start method \"spawn\"");
}

KeptSignalHandlers::KeptSignalHandlers() {
  for (int signal = 1; signal < kStandardSignals; ++signal)
    sigaction(signal, nullptr, &before_[signal]);
}

KeptSignalHandlers::~KeptSignalHandlers() {
  for (int signal = 1; signal < kStandardSignals; ++signal) {
    struct sigaction now {};
    sigaction(signal, nullptr, &now);
    // PoCL needs its own for SIGFPE, since a kernel may divide by zero.
    if (signal != SIGFPE && now.sa_handler != before_[signal].sa_handler) {
      sigaction(signal, &before_[signal], nullptr);
    }
  }
}

}  // namespace clsift::core
