// The text of the kernels: embedded by CMake, or read from CLSIFT_KERNEL_DIR.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace clsift::core {

struct EmbeddedFile {
  std::string_view path;  // Both end with a zero, past their size.
  std::string_view text;
};

// Everything in cl_kernels, and each operation's defaults.tuning. Defined in a generated file.
std::span<const EmbeddedFile> embedded_kernels();
std::span<const EmbeddedFile> embedded_tuning();

// Pastes in each included file of cl_kernels, and `generated` for "generated.h". One self-contained
// text builds on every driver, and is all that a cache key needs.
std::string expand_includes(const std::string& path, std::string_view text,
                            std::string_view generated = {});

}  // namespace clsift::core
