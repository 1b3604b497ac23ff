// A value of which a forked child gets a new one. The parent's may have threads that the child
// lacks, or a lock that one of them held, so the child neither uses nor destroys it.
#pragma once

#include <atomic>
#include <memory>

#include "runtime/system.hpp"

namespace clsift::core {

template <class Value>
class PerProcess {
 public:
  PerProcess() = default;
  ~PerProcess() {
    if (const Owned* owned = current_; owned != nullptr && owned->process == process_id())
      delete owned;
  }
  PerProcess(const PerProcess&) = delete;
  PerProcess& operator=(const PerProcess&) = delete;

  template <class Make>
  Value& get(const Make& make) {
    const std::int64_t process = process_id();
    Owned* owned = current_;
    if (owned != nullptr && owned->process == process) return owned->value;
    std::unique_ptr<Owned> fresh(new Owned{process, make()});
    return current_.compare_exchange_strong(owned, fresh.get()) ? fresh.release()->value
                                                                : owned->value;
  }

 private:
  struct Owned {
    std::int64_t process;
    Value value;
  };

  std::atomic<Owned*> current_ = nullptr;
};

}  // namespace clsift::core
