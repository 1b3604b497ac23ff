// A program's sub-commands and flags as data, and the words that a user gave for them.
#pragma once

#include <clsift/error.hpp>
#include <exception>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clsift::options {

struct Flag {
  std::string name{};   // "--window" or "-o"; a name with no dash, "IN", is a positional argument.
  std::string value{};  // What the help calls its value, "W"; empty for a switch.
  std::string help{};   // Empty hides a flag that is known only to be refused in clear words.
  bool required{};
  bool repeatable{};
};

struct Command {
  std::string name{};
  std::string summary{};
  std::vector<Flag> flags{};
  std::string footer{};  // Ends the help, as with examples.
};

// The text of each flag that was given, by the flag's name.
class Arguments {
 public:
  std::string command{};  // Empty if there was none.

  [[nodiscard]] bool has(std::string_view flag) const { return values_.contains(flag); }
  // Throws if the flag is missing.
  [[nodiscard]] const std::string& text(std::string_view flag) const;
  [[nodiscard]] std::string text_or(std::string_view flag, std::string_view otherwise) const;
  // Each value of a repeatable flag.
  [[nodiscard]] std::vector<std::string> all(std::string_view flag) const;

  void set(const std::string& flag, std::vector<std::string> values);
  // Takes the flags of `defaults` that are missing here.
  void inherit(const Arguments& defaults);

 private:
  std::map<std::string, std::vector<std::string>, std::less<>> values_;
};

// Parses `words`, which leave out the program's name. `program` holds the flags that may be given
// with no sub-command. Gives nothing once it has printed the answer to --help or --version.
std::optional<Arguments> parse(const Command& program, const std::vector<Command>& commands,
                               const std::vector<std::string>& words);

// Throws clsift::Error with Status::invalid_argument.
[[noreturn]] void wrong_call(const std::string& message);

// The library's errors name its own options, such as max_memory. This adds the flag that set one.
Error with_flag(const Arguments& arguments, const Error& error);

template <class Work>
auto naming_flags(const Arguments& arguments, Work work) {
  try {
    return work();
  } catch (const Error& error) {
    throw with_flag(arguments, error);
  }
}

// 2 for a wrong call or input, 1 for any other failure.
int exit_status(const std::exception& failure);

}  // namespace clsift::options
