// Removes a file however the program ends.
#pragma once

#include <sys/types.h>

#include <atomic>
#include <string>

#include "io/descriptor.hpp"

namespace clsift::io {

// Removes `path`, if it is there, on destruction. A child process waits to do so if this one ends
// with no chance to, as by kill -9, or when a driver's thread overflows its stack.
class PendingRemoval {
 public:
  explicit PendingRemoval(std::string path);
  PendingRemoval(const PendingRemoval&) = delete;
  PendingRemoval& operator=(const PendingRemoval&) = delete;
  ~PendingRemoval();

  [[nodiscard]] const std::string& path() const { return path_; }

  // For a signal handler, so that the files are gone before the program is.
  static void remove_all();

 private:
  void start_remover();

  std::string path_;
  std::atomic<const char*>* slot_ = nullptr;
  pid_t remover_ = 0;
  Descriptor lifeline_;  // The remover acts when this socket is shut or closed.
};

}  // namespace clsift::io
