#include "job.hpp"

#include <fmt/core.h>

#include <optional>

#include "io/errors.hpp"
#include "io/rounding.hpp"
#include "io/system.hpp"
#include "options/common.hpp"

namespace clsift::program {

Job::Job(const options::Arguments& arguments)
    : arguments_(arguments),
      read_options_(options::read_options(arguments)),
      context_options_(options::context_options(arguments)),
      bar_("reading"),
      destination_(arguments.has("-o") ? std::optional(arguments.text("-o")) : std::nullopt,
                   [this](double fraction) { show_writing(fraction); }) {
  read_options_.warn = [this](const std::string& message) { warn(message); };
  context_options_.progress = [this](Stage stage, double fraction) {
    return show_progress(stage, fraction);
  };
}

io::Signals Job::read_input() const { return options::read_input(arguments_, read_options_); }

io::Signals Job::read_input_for_working_type(bool takes_differences) {
  read_options_.refuses_rounding = takes_differences;
  io::Signals input = read_input();
  if (!takes_differences)
    io::warn_of_working_type(input.array, arguments_.text("IN"), read_options_);
  return input;
}

void Job::compute(const std::function<Report(const Context&)>& call) {
  bar_.set_label(arguments_.command);
  bar_.update(0);
  const Context context(context_options_);
  const Report report = call(context);
  io::system::check_mappings();
  for (const std::string& warning : context.warnings()) warn(warning);
  if (arguments_.has("--verbose")) {
    say(fmt::format("device: {}; kernel: {}; variant: {}; pieces: {}; device bytes: {}",
                    report.device, report.kernel, report.variant, report.pieces,
                    report.device_bytes));
  }
  bar_.hide();
}

void Job::warn(const std::string& message) { say("warning: " + message); }

void Job::say(const std::string& message) {
  bar_.hide();
  fmt::print(stderr, "clsift: {}\n", io::printable(message));
}

bool Job::show_progress(Stage stage, double fraction) {
  if (stage == Stage::compiling) {
    if (arguments_.has("--verbose")) say("compiling a kernel");
    bar_.show_status("compiling a kernel, which is kept for later runs:");
  } else {
    bar_.update(fraction);
  }
  return true;
}

void Job::show_writing(double fraction) {
  // Standard output may be the same terminal.
  if (arguments_.text_or("-o", "-") == "-") return;
  bar_.set_label("writing");
  bar_.update(fraction);
}

}  // namespace clsift::program
