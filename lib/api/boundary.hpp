// What every exported function needs: no exception gets out, and no bad pointer or struct gets in.
#pragma once

#include "api/handles.hpp"
#include "runtime/device/process.hpp"

namespace clsift::core {

// Inside a catch block: keeps the message for clsift_last_error, and gives the status.
clsift_status record_failure() noexcept;

template <class Body>
clsift_status guarded(Body body) noexcept {
  try {
    body();
    return CLSIFT_OK;
  } catch (...) {
    return record_failure();
  }
}

inline Dispatch& devices_of(const clsift_context* context) {
  return required("context", context).devices;
}

// Refuses one that was never set.
std::size_t struct_size_of(const char* name, const void* value);
void read_sized(const char* name, const void* source, void* target, std::size_t known_size);
void write_sized(const char* name, const void* source, void* target, std::size_t known_size);

// Reads a struct that starts with its size. What a shorter one lacks is zero; a longer one must
// hold zeros in the fields that this release doesn't know.
template <class Struct>
Struct read_struct(const char* name, const Struct* source) {
  Struct value{};
  read_sized(name, source, &value, sizeof value);
  return value;
}

// Fills as much of the caller's struct as both sides know.
template <class Struct>
void write_struct(const char* name, const Struct& value, Struct* target) {
  write_sized(name, &value, target, sizeof value);
}

}  // namespace clsift::core
