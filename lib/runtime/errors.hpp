// Messages, and the ways to fail with one.
#pragma once

#include <charconv>
#include <clsift/error.hpp>
#include <cstdint>
#include <string>
#include <type_traits>

namespace clsift::core {

template <class Part>
void append(std::string& text, const Part& part) {
  if constexpr (std::is_arithmetic_v<Part> && !std::is_same_v<Part, char>) {
    char digits[32];
    text.append(digits, std::to_chars(digits, digits + sizeof digits, part).ptr - digits);
  } else {
    text += part;
  }
}

template <class... Parts>
void append(std::string& text, const Parts&... parts) {
  (append(text, parts), ...);
}

// Joins strings and numbers.
template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  append(text, parts...);
  return text;
}

template <class... Parts>
[[noreturn]] void fail(Status status, const Parts&... parts) {
  throw Error(status, concat(parts...));
}

// The name of an argument or an option, which a message starts with.
struct Argument {
  template <std::size_t kSize>
  consteval Argument(const char (&literal)[kSize]) : name(literal) {
    if (name.find(' ') != std::string_view::npos) throw "give the name apart from the message";
  }
  template <class Text>
  Argument(const Text& text, Reason why = Reason::other) : name(text), reason(why) {}

  std::string_view name;
  Reason reason = Reason::other;
};

template <class... Parts>
[[noreturn]] void fail_for(Status status, Argument argument, const Parts&... parts) {
  throw Error(status, concat(argument.name, parts...), argument.name, argument.reason);
}

// Refuses a call for one argument. Go on with its value and what is allowed.
template <class... Parts>
[[noreturn]] void reject(Argument argument, const Parts&... parts) {
  fail_for(Status::invalid_argument, argument, parts...);
}

// Refuses a call where no single argument is at fault.
template <class... Parts>
[[noreturn]] void reject_call(const Parts&... parts) {
  fail(Status::invalid_argument, parts...);
}

template <class T>
T& required(const char* name, T* pointer) {
  if (pointer == nullptr) reject(name, " is null");
  return *pointer;
}

inline std::string text_of(const char* optional) { return optional != nullptr ? optional : ""; }

// Refuses a value that is none of the constants `first` to `last` of a C enum.
inline void check_enum(const char* name, std::int64_t value, int first, int last) {
  if (value < first || value > last) {
    reject(name, " is ", value, ", an unknown value; the known ones are ", first, " to ", last);
  }
}

// Throws unless an OpenCL function, `call`, gave CL_SUCCESS.
void check_driver(cl_int code, const char* call);

// Inside a catch block: the exception in flight, whatever its type, as an Error.
Error current_error();

}  // namespace clsift::core
