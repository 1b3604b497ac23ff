// The sub-commands and flags of kernel-compare.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "options/command_line.hpp"

namespace clsift::compare {

// Gives nothing once it has printed the answer to --help or --version.
std::optional<options::Arguments> parse_command_line(const std::vector<std::string>& words);

// The flags that say what an operation's job is, as against how to measure or report it. Empty for
// any other sub-command.
std::vector<options::Flag> job_flags(const std::string& command);

}  // namespace clsift::compare
