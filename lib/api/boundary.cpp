#include "api/boundary.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

namespace clsift::core {
namespace {

// Far above any real struct, so that a size that was never set is caught before it is used.
constexpr std::size_t kMaxStructSize = 4096;

thread_local std::string last_error;

std::size_t struct_size_of(const char* name, const void* value) {
  const std::size_t size = required(name, static_cast<const std::size_t*>(value));
  if (size < sizeof size || size > kMaxStructSize || size % sizeof(std::int32_t) != 0) {
    reject(name, " has the struct_size ", size, "; set it to the sizeof of the struct");
  }
  return size;
}

}  // namespace

clsift_status record_failure() noexcept {
  try {
    const Error error = current_error();
    last_error = error.what();
    return static_cast<clsift_status>(error.status());
  } catch (...) {
    last_error.clear();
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

void check_host_call(std::initializer_list<HostOperand> operands, const clsift_report* report) {
  if (report != nullptr) struct_size_of("report", report);
  std::vector<Region> regions;
  for (const auto& [role, array, rows] : operands) {
    if (array == nullptr || rows->size() == 0) continue;
    if (array->data == nullptr) reject(role.name, "'s data is null");
    const auto address = reinterpret_cast<std::intptr_t>(array->data);
    if (address % bytes_of(rows->dtype) != 0) {
      reject(role.name, "'s data is not aligned to its elements of ", bytes_of(rows->dtype),
             " bytes");
    }
    regions.push_back({role, nullptr, address, rows});
  }
  check_no_overlap(regions);
}

void write_report(const Outcome& outcome, clsift_report* report) {
  if (report == nullptr) return;
  const auto count = [](std::int64_t value) { return static_cast<std::uint64_t>(value); };
  write_struct("report",
               clsift_report{0, outcome.variant, count(outcome.pieces), count(outcome.device_bytes),
                             count(outcome.hits)},
               report);
}

}  // namespace clsift::core

const char* clsift_last_error() { return clsift::core::last_error.c_str(); }

const char* clsift_version() { return CLSIFT_VERSION_TEXT; }
