// The one exception that the C++ API throws.
#pragma once

#include <clsift/clsift.h>

#include <array>
#include <stdexcept>
#include <string>
#include <string_view>

namespace clsift {

/// The kind of a failure; see clsift_status.
enum class Status : clsift_status {
  invalid_argument = CLSIFT_INVALID_ARGUMENT,
  unsupported = CLSIFT_UNSUPPORTED,
  no_device = CLSIFT_NO_DEVICE,
  out_of_memory = CLSIFT_OUT_OF_MEMORY,
  build_failed = CLSIFT_BUILD_FAILED,
  driver_error = CLSIFT_DRIVER_ERROR,
  cancelled = CLSIFT_CANCELLED,
  internal_error = CLSIFT_INTERNAL_ERROR,
};

/// A cause of failure that a program can act on; see clsift_reason.
enum class Reason : clsift_reason {
  other = CLSIFT_REASON_OTHER,
  needs_float64 = CLSIFT_REASON_NEEDS_FLOAT64,
  large_integer = CLSIFT_REASON_LARGE_INTEGER,
  unordered_times = CLSIFT_REASON_UNORDERED_TIMES,
};

/// A failed call. The message names the argument, its value and what is allowed.
class Error : public std::runtime_error {
 public:
  Error(Status status, const std::string& message, std::string_view argument = {},
        Reason reason = Reason::other)
      : std::runtime_error(message), status_(status), reason_(reason) {
    argument.copy(argument_.data(), argument_.size() - 1);
  }

  /// The kind of the failure.
  [[nodiscard]] Status status() const noexcept { return status_; }
  /// Its cause, if that is one that a program can act on.
  [[nodiscard]] Reason reason() const noexcept { return reason_; }
  /// The argument or option at fault, such as "window"; empty if there is no single one.
  [[nodiscard]] std::string_view argument() const noexcept { return argument_.data(); }

 private:
  Status status_;
  Reason reason_;
  std::array<char, 32> argument_{};  // Not a string, so that copying an Error cannot throw.
};

/// Names in `detail` are not part of the API.
namespace detail {

inline void check(clsift_status status) {
  if (status == CLSIFT_OK) return;
  throw Error(static_cast<Status>(status), clsift_last_error(), clsift_last_error_argument(),
              static_cast<Reason>(clsift_last_error_reason()));
}

template <class Struct>
Struct sized() {
  Struct value{};
  value.struct_size = sizeof value;
  return value;
}

}  // namespace detail
}  // namespace clsift
