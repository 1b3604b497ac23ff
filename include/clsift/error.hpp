// The one exception that the C++ API throws.
#pragma once

#include <clsift/clsift.h>

#include <stdexcept>
#include <string>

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

/// A failed call. The message names the argument, its value and what is allowed.
class Error : public std::runtime_error {
 public:
  Error(Status status, const std::string& message) : std::runtime_error(message), status_(status) {}

  /// The kind of the failure.
  [[nodiscard]] Status status() const noexcept { return status_; }

 private:
  Status status_;
};

/// Names in `detail` are not part of the API.
namespace detail {

inline void check(clsift_status status) {
  if (status != CLSIFT_OK) throw Error(static_cast<Status>(status), clsift_last_error());
}

template <class Struct>
Struct sized() {
  Struct value{};
  value.struct_size = sizeof value;
  return value;
}

}  // namespace detail
}  // namespace clsift
