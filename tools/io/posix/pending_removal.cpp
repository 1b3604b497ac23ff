#include "io/posix/pending_removal.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <stdexcept>
#include <utility>

#include "io/errors.hpp"

namespace clsift::io {
namespace {

// A fixed table, because a signal handler may take no lock.
std::array<std::atomic<const char*>, 8> pending_paths;

[[noreturn]] void remove_when_closed(int socket, const char* path) {
  // Out of reach of a signal to the program's whole group.
  ::setsid();
  for (char byte = 0; ::read(socket, &byte, 1) < 0 && errno == EINTR;) {
  }
  ::unlink(path);
  ::_exit(0);
}

}  // namespace

PendingRemoval::PendingRemoval(std::string path) : path_(std::move(path)) {
  start_remover();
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
  // Closing would not do: removers that were started later hold the socket too.
  ::shutdown(lifeline_.get(), SHUT_WR);
  ::waitpid(remover_, nullptr, 0);
}

void PendingRemoval::remove_all() {
  for (const auto& slot : pending_paths) {
    if (const char* path = slot.load()) ::unlink(path);
  }
}

void PendingRemoval::start_remover() {
  const std::string failure = "cannot start the process that removes an unfinished output";
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
    system_failure(errno, failure);
  }
  for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
  lifeline_ = Descriptor(ends[0]);
  const Descriptor removers_end(ends[1]);
  remover_ = ::fork();
  if (remover_ < 0) system_failure(errno, failure);
  if (remover_ > 0) return;
  ::close(lifeline_.get());
  remove_when_closed(removers_end.get(), path_.c_str());
}

}  // namespace clsift::io
