// All that the library does differently on Windows, macOS and Linux. Text is UTF-8 on each.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

namespace clsift::core {

// Empty if it is not set.
std::string environment(const char* name);

enum class UserFolder { cache, settings };

// Empty for a user who has none.
std::string user_folder(UserFolder folder);

inline std::filesystem::path path_of(const std::string& text) {
  return std::u8string(text.begin(), text.end());
}

// With the shell's *, ? and [...].
bool matches_wildcards(const std::string& pattern, const std::string& text);

std::int64_t process_id();

// The cores that this process may keep busy, by its affinity and its container's quota.
std::int64_t usable_cores();

std::int64_t physical_memory();

// When the result is released, it puts back the program's signal handlers, which PoCL's compiler
// replaces when it starts.
std::shared_ptr<void> keep_signal_handlers();

// When the result is released, it puts back that environment variable, if it has changed.
std::shared_ptr<void> keep_variable(const char* name);

}  // namespace clsift::core
