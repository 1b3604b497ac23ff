#include "job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <tuple>

#include "io/errors.hpp"
#include "io/rounding.hpp"
#include "io/system.hpp"
#include "options/common.hpp"
#include "options/times.hpp"

namespace clsift::program {
namespace {

Context open_context(const ContextOptions& options) {
  try {
    return Context(options);
  } catch (const Error& error) {
    if (options.device.empty() || error.status() != Status::invalid_argument) throw;
    throw Error(error.status(), std::string("--device: ") + error.what());
  }
}

// The best, if `error` is for the lack of it on a device that nobody named.
std::optional<std::string> device_with_float64(const Error& error) {
  const char* named = std::getenv("CLSIFT_DEVICE");
  if (error.status() != Status::unsupported || (named != nullptr && *named != 0) ||
      std::string_view(error.what()).find("needs float64") == std::string_view::npos)
    return std::nullopt;
  const std::vector<DeviceInfo> all = devices();
  const auto merit = [](const DeviceInfo& device) {
    return std::tuple(device.problem.empty() && device.has_float64, device.kind == DeviceKind::gpu,
                      device.compute_units);
  };
  const auto best = std::ranges::max_element(all, {}, merit);
  return std::get<0>(merit(*best)) ? std::optional(std::to_string(best - all.begin()))
                                   : std::nullopt;
}

}  // namespace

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

io::Signals Job::read_input() const {
  const std::string& path = arguments_.text("IN");
  io::Signals input = io::read_signals(path, options::axis(arguments_), read_options_);
  options::add_time_file(arguments_, path, read_options_, input);
  return input;
}

io::Signals Job::read_input_for_working_type(bool takes_differences) {
  read_options_.refuses_rounding = takes_differences;
  io::Signals input = read_input();
  if (!takes_differences)
    io::warn_of_working_type(input.array, arguments_.text("IN"), read_options_);
  return input;
}

Report Job::compute(const std::function<Report(const Context&)>& call) {
  bar_.set_label(arguments_.command);
  bar_.update(0);
  Context context = open_context(context_options_);
  const Report report = naming_flags([&] {
    try {
      return call(context);
    } catch (const Error& error) {
      const auto other =
          context_options_.device.empty() ? device_with_float64(error) : std::nullopt;
      if (!other) throw;
      context_options_.device = *other;
      context = open_context(context_options_);
      return call(context);
    }
  });
  io::system::check_mappings();
  for (const std::string& warning : context.warnings()) warn(warning);
  if (arguments_.has("--verbose")) {
    say(fmt::format("device: {}; kernel: {}; variant: {}; pieces: {}; device bytes: {}",
                    context.device().name, report.kernel, report.variant, report.pieces,
                    report.device_bytes));
  }
  bar_.hide();
  return report;
}

Error Job::with_flags(const Error& error) const {
  if (options::exit_status(error) != 2) return error;
  const std::string message = error.what();
  std::string flags;
  for (const std::string flag :
       {"--variant", "--max-memory", "--range", "--window", "--edge", "--fill", "--min-count",
        "--above-file", "--below-file", "--axes", "--ranks", "--before"}) {
    std::string option = flag.substr(2, flag.find("-file") - 2);
    std::replace(option.begin(), option.end(), '-', '_');
    if (arguments_.has(flag) && message.find(option) != std::string::npos) {
      flags += (flags.empty() ? "" : ", ") + flag;
    }
  }
  return {error.status(), flags.empty() ? message : flags + ": " + message};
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
