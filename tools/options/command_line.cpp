#include "options/command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <clsift/error.hpp>
#include <utility>

namespace clsift::options {
namespace {

void declare(CLI::App& app, const Command& command) {
  app.footer(command.footer);
  for (const Flag& flag : command.flags) {
    const bool is_switch = flag.value.empty() && flag.name.starts_with('-');
    CLI::Option* option =
        is_switch ? app.add_flag(flag.name)->disable_flag_override() : app.add_option(flag.name);
    option->description(flag.help)->type_name(flag.value)->required(flag.required);
    if (flag.help.empty()) option->group("");
    if (flag.repeatable) option->take_all()->allow_extra_args(option->get_positional());
  }
}

void collect(const CLI::App& app, const Command& command, Arguments& arguments) {
  for (const Flag& flag : command.flags) {
    const CLI::Option* option = app.get_option(flag.name);
    if (option->count() > 1 && !flag.repeatable) wrong_call(flag.name + " is given twice");
    if (option->count() > 0) arguments.set(flag.name, option->results());
  }
}

// CLI11 reports what follows from a slip, such as a missing flag, rather than the slip itself.
std::string cause(const CLI::App& app, const CLI::ParseError& error) {
  for (const CLI::Option* option : app.get_options()) {
    if (option->count() > 0 && option->results().front().starts_with("--")) {
      return option->get_name() + " needs a value";
    }
  }
  const std::vector<std::string> unknown = app.remaining();
  return unknown.empty() ? error.what() : "\"" + unknown.front() + "\" is not expected here";
}

}  // namespace

const std::string& Arguments::text(std::string_view flag) const {
  const auto found = values_.find(flag);
  if (found == values_.end()) wrong_call(std::string(flag) + " is required");
  return found->second.front();
}

std::string Arguments::text_or(std::string_view flag, std::string_view otherwise) const {
  return has(flag) ? text(flag) : std::string(otherwise);
}

std::vector<std::string> Arguments::all(std::string_view flag) const {
  return has(flag) ? values_.find(flag)->second : std::vector<std::string>{};
}

void Arguments::set(const std::string& flag, std::vector<std::string> values) {
  values_[flag] = std::move(values);
}

void Arguments::inherit(const Arguments& defaults) {
  values_.insert(defaults.values_.begin(), defaults.values_.end());
}

std::optional<Arguments> parse(const Command& program, const std::vector<Command>& commands,
                               const std::vector<std::string>& words) {
  CLI::App app(program.summary, program.name);
  app.set_version_flag("--version", program.name + " " + clsift_version());
  app.require_subcommand(0, 1);
  declare(app, program);
  for (const Command& command : commands) {
    declare(*app.add_subcommand(command.name, command.summary), command);
  }
  try {
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::Success& answer) {
    app.exit(answer);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    wrong_call(cause(chosen.empty() ? app : *chosen.front(), error) + "; see " + program.name +
               (chosen.empty() ? "" : " " + chosen.front()->get_name()) + " --help");
  }
  Arguments arguments;
  collect(app, program, arguments);
  for (const Command& command : commands) {
    if (!app.got_subcommand(command.name)) continue;
    arguments.command = command.name;
    collect(*app.get_subcommand(command.name), command, arguments);
  }
  return arguments;
}

void wrong_call(const std::string& message) { throw Error(Status::invalid_argument, message); }

Error with_flag(const Arguments& arguments, const Error& error) {
  // The biweight's constant is the value of its flag.
  std::string stem = error.argument() == "c" ? "--biweight" : "--" + std::string(error.argument());
  std::ranges::replace(stem, '_', '-');
  for (const std::string& flag : {stem, stem + "s", stem + "-file"}) {
    if (arguments.has(flag)) return {error.status(), flag + ": " + error.what()};
  }
  return error;
}

int exit_status(const std::exception& failure) {
  const auto* error = dynamic_cast<const Error*>(&failure);
  const bool wrong = error != nullptr && (error->status() == Status::invalid_argument ||
                                          error->status() == Status::unsupported);
  return wrong ? 2 : 1;
}

}  // namespace clsift::options
