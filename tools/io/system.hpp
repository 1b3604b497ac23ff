// All that the programs do differently on Windows, macOS and Linux. Text is UTF-8 on each.
#pragma once

#include <charconv>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "io/descriptor.hpp"

namespace clsift::io::system {

inline constexpr int kStandardInput = 0, kStandardOutput = 1, kStandardError = 2;

#ifdef _WIN32
inline constexpr bool kCanReplaceMappedFile = false;
#else
inline constexpr bool kCanReplaceMappedFile = true;
#endif

inline std::filesystem::path path_of(const std::string& text) {
  return std::u8string(text.begin(), text.end());
}
inline std::string text_of(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

// Readies the standard streams and the signals, and gives the words after the program's name. A
// fault in a mapped file is printed after `error_prefix`, and gives exit status 1.
std::vector<std::string> start_program(const char* error_prefix, int count, char** words);

// These give a negative descriptor, and set errno, if they fail.
Descriptor open_for_reading(const std::string& path);
Descriptor open_for_writing(const std::string& path);  // It must exist, and is not cut.
Descriptor open_nameless(const std::string& path);     // A new file, which is gone once closed.

// A new file that is removed however the program ends, unless it was renamed.
struct Draft {
  Descriptor file{};
  std::shared_ptr<void> remover{};
};
Draft open_draft(const std::string& path);
// Before a draft is closed and renamed.
bool keep_draft(int descriptor);

bool is_terminal(int descriptor);
// Of standard error; 0 if it is not known.
std::size_t terminal_columns();
bool can_write(int descriptor);
bool may_write(const std::string& path);
bool is_over_quota(int code);
// The size of a regular file that is at its start; else 0.
std::size_t mappable_bytes(int descriptor);

// Makes an empty file `bytes` long, with room on the disk. Gives an errno, or 0.
int claim_space(int descriptor, std::size_t bytes);
// With a negative descriptor, zeroed memory. `bytes` is not 0. Null, with errno set, if it fails.
std::shared_ptr<char> map(int descriptor, std::size_t bytes, bool writable,
                          const std::string& name);
// Throws if a mapped file has been cut short.
void check_mappings();

// std::from_chars, which libc++ long lacked for these types. This one needs the locale "C".
template <class Real>
std::from_chars_result from_chars_by_strtod(const char* first, const char* last, Real& value);

template <class Number>
std::from_chars_result from_chars(const char* first, const char* last, Number& value) {
#ifdef _LIBCPP_VERSION
  if constexpr (std::is_floating_point_v<Number>) {
    return from_chars_by_strtod(first, last, value);
  } else
#endif
    return std::from_chars(first, last, value);
}

}  // namespace clsift::io::system
