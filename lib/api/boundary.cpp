#include "api/boundary.hpp"

#include <algorithm>
#include <cstring>
#include <optional>

namespace clsift::core {
namespace {

// Far above any real struct, so that a size that was never set is caught before it is used.
constexpr std::size_t kMaxStructSize = 4096;

thread_local std::optional<Error> last_error;

}  // namespace

std::size_t struct_size_of(const char* name, const void* value) {
  const std::size_t size = required(name, static_cast<const std::size_t*>(value));
  if (size < sizeof size || size > kMaxStructSize || size % sizeof(std::int32_t) != 0) {
    reject(name, " has the struct_size ", size, "; set it to the sizeof of the struct");
  }
  return size;
}

clsift_status record_failure() noexcept {
  try {
    return static_cast<clsift_status>(last_error.emplace(current_error()).status());
  } catch (...) {
    last_error.reset();
    return CLSIFT_OUT_OF_MEMORY;
  }
}

void read_sized(const char* name, const void* source, void* target, std::size_t known_size) {
  const std::size_t size = struct_size_of(name, source);
  const auto* bytes = static_cast<const char*>(source);
  if (size > known_size &&
      std::any_of(bytes + known_size, bytes + size, [](char b) { return b != 0; })) {
    fail(Status::unsupported, name, " sets a field that clsift ", clsift_version(),
         " doesn't know; a newer release is needed");
  }
  std::memcpy(target, source, std::min(size, known_size));
}

void write_sized(const char* name, const void* source, void* target, std::size_t known_size) {
  const std::size_t size = struct_size_of(name, target);
  std::memcpy(target, source, std::min(size, known_size));
  std::memcpy(target, &size, sizeof size);
}

}  // namespace clsift::core

using clsift::core::last_error;

const char* clsift_last_error() { return last_error ? last_error->what() : ""; }

clsift_reason clsift_last_error_reason() {
  return last_error ? static_cast<clsift_reason>(last_error->reason()) : CLSIFT_REASON_OTHER;
}

const char* clsift_last_error_argument() { return last_error ? last_error->argument().data() : ""; }

const char* clsift_version() { return CLSIFT_VERSION_TEXT; }
