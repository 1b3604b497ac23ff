// float64 cannot hold every integer past 2^53, so it would lose their differences altogether.
#pragma once

#include "pieces/piece.hpp"

namespace clsift::core {

inline constexpr const char* kKeptType = "a result of the same type";

// Refuses a caller's array that holds one. `result` rests on differences, such as "the MAD".
void refuse_large_integers(const Runtime& runtime, const HostArray& array, const char* result);

}  // namespace clsift::core
