#include "io/posix/fatal_signals.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <string_view>

#include "io/posix/mapping_watch.hpp"
#include "io/posix/pending_removal.hpp"

namespace clsift::io {
namespace {

const char* message_prefix = "";

void print(std::string_view text) {
  [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, text.data(), text.size());
}

void remove_and_die(int signal) {
  PendingRemoval::remove_all();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void explain_bus_error(int signal, siginfo_t* info, void* /*context*/) {
  const char* cause = info->si_code == BUS_ADRERR ? MappingWatch::explain(info->si_addr) : nullptr;
  if (cause == nullptr) return remove_and_die(signal);
  // Many of the driver's threads may fault at once; the first speaks for all.
  static std::atomic_flag is_ending;
  while (is_ending.test_and_set()) ::pause();
  PendingRemoval::remove_all();
  // A progress bar may be on the line.
  if (::isatty(STDERR_FILENO) != 0) print("\r\x1b[K");
  for (const char* part : {message_prefix, cause, "\n"}) print(part);
  ::_exit(EXIT_FAILURE);
}

// A signal that is ignored, as under nohup, or that a profiler handles, stays so.
void handle_if_default(int signal) {
  struct sigaction present {};
  ::sigaction(signal, nullptr, &present);
  if (present.sa_handler == SIG_DFL) std::signal(signal, remove_and_die);
}

}  // namespace

void handle_fatal_signals(const char* error_prefix) {
  message_prefix = error_prefix;
  for (const int signal :
       {SIGHUP, SIGINT, SIGQUIT, SIGILL, SIGTRAP, SIGABRT, SIGFPE, SIGUSR1, SIGSEGV, SIGUSR2,
        SIGPIPE, SIGALRM, SIGTERM, SIGXCPU, SIGVTALRM, SIGPROF, SIGIO, SIGSYS}) {
    handle_if_default(signal);
  }
#ifdef __linux__
  handle_if_default(SIGPWR);
  for (int signal = SIGRTMIN; signal <= SIGRTMAX; ++signal) handle_if_default(signal);
#endif

  struct sigaction on_bus_error {};
  on_bus_error.sa_sigaction = explain_bus_error;
  on_bus_error.sa_flags = SA_SIGINFO;
  ::sigaction(SIGBUS, &on_bus_error, nullptr);

  // Passing the limit on a file's size is then an error like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  // A driver's compiler may call exit.
  std::atexit(PendingRemoval::remove_all);
}

}  // namespace clsift::io
