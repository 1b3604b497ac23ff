// The kinds of processor that the built-in device's programs are compiled for.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace clsift::core::builtin {

struct InstructionSet {
  std::string_view name;
  const char* flags;  // For clang.
  std::int64_t vector_width;
};

// Of one architecture, the best comes first.
inline constexpr std::array kInstructionSets{
    InstructionSet{"avx512", "-march=x86-64-v4 -mprefer-vector-width=512", 16},
    InstructionSet{"avx2", "-march=x86-64-v3", 8},
    InstructionSet{"sse4.2", "-march=x86-64-v2", 4},
    InstructionSet{"neon", "", 4},
};

// Whether this processor, and its system, have all of it.
bool can_run(const InstructionSet& set);

}  // namespace clsift::core::builtin
