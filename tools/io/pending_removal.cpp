#include "io/pending_removal.hpp"

#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <stdexcept>
#include <utility>

namespace clsift::io {
namespace {

// A fixed table, because a signal handler may take no lock.
std::array<std::atomic<const char*>, 8> pending_paths;

void remove_pending() {
  for (const auto& slot : pending_paths) {
    if (const char* path = slot.load()) ::unlink(path);
  }
}

void remove_and_die(int signal) {
  remove_pending();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void install_handlers() {
  for (const int signal :
       {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGXCPU, SIGABRT, SIGBUS, SIGSEGV}) {
    // A signal that is ignored, as under nohup, stays so.
    if (std::signal(signal, remove_and_die) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  // Passing the limit on a file's size is then an error like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  // A driver's compiler may call exit.
  std::atexit(remove_pending);
}

}  // namespace

PendingRemoval::PendingRemoval(std::string path) : path_(std::move(path)) {
  static std::once_flag installed;
  std::call_once(installed, install_handlers);
  for (auto& slot : pending_paths) {
    const char* free = nullptr;
    if (!slot.compare_exchange_strong(free, path_.c_str())) continue;
    slot_ = &slot;
    return;
  }
  throw std::length_error("too many output files are open at once");
}

PendingRemoval::~PendingRemoval() {
  ::unlink(path_.c_str());
  slot_->store(nullptr);
}

}  // namespace clsift::io
