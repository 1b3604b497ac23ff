// The two ways in which reading and writing fail.
#pragma once

#include <string>
#include <string_view>

namespace clsift::io {

// The user's file or flag is wrong: throws Error with Status::invalid_argument.
[[noreturn]] void bad_input(const std::string& message);

// The system refused, as on a full disk: throws std::system_error with the errno `code`.
[[noreturn]] void system_failure(int code, const std::string& action);

// A file's text in quotes, cut short, and with no character that a terminal would act on.
std::string quote(std::string_view text);

// With escapes such as \x1b for whatever a terminal would act on, but for tabs and line feeds.
std::string printable(std::string_view text);

// As it must be typed in a shell to stay one word. A control character becomes a question mark.
std::string shell_word(const std::string& text);

}  // namespace clsift::io
