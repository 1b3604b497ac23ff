// Removes a file however the program ends.
#pragma once

#include <atomic>
#include <string>

namespace clsift::io {

// Removes `path`, if it is there, on destruction or when a signal such as Ctrl-C ends the process.
class PendingRemoval {
 public:
  explicit PendingRemoval(std::string path);
  PendingRemoval(const PendingRemoval&) = delete;
  PendingRemoval& operator=(const PendingRemoval&) = delete;
  ~PendingRemoval();

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
  std::atomic<const char*>* slot_ = nullptr;
};

}  // namespace clsift::io
