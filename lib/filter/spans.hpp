// Spans of time in text, for all the interfaces.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

namespace clsift::core::filter {

// The whole seconds, and the rest in attoseconds, rounded up.
std::pair<std::int64_t, std::int64_t> parse_span(std::string_view text);

}  // namespace clsift::core::filter
