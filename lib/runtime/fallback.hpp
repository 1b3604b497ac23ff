// Where nobody named a device, a call that needs float64 goes on to one that has it.
#pragma once

#include <mutex>
#include <optional>

#include "runtime/errors.hpp"
#include "runtime/runtime.hpp"

namespace clsift::core {

class Float64Fallback {
 public:
  explicit Float64Fallback(const clsift_context_options& options);

  // A call refuses a type before it writes anything, so it can start again.
  template <class Call>
  void run(const Runtime& first, Call call) {
    try {
      return call(first);
    } catch (const Error& error) {
      if (error.reason() != Reason::needs_float64 || !open()) throw;
    }
    call(*able_);
    for (std::size_t i = 0; const char* warning = able_->warning(i); ++i) first.warn(warning);
  }

 private:
  // Whether there is such a device.
  bool open();

  clsift_context_options options_;  // Its strings may be gone; the next two are their copies.
  std::string cache_dir_;
  std::string tuning_file_;
  bool is_named_;
  std::mutex opening_;
  std::optional<Runtime> able_;
};

}  // namespace clsift::core
