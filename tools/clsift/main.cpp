// The clsift program: parses the command line, and runs one sub-command.
#include <algorithm>
#include <array>
#include <string_view>

#include "commands.hpp"
#include "options/operations.hpp"
#include "options/program.hpp"

namespace clsift::program {
namespace {

struct SubCommand {
  std::string_view name;
  void (*run)(const options::Arguments&);
  std::string_view examples;
};

constexpr std::array<SubCommand, 10> kSubCommands = {{
    {"devices", run_devices, ""},
    {"filter", run_filter,
     "Give --window or --span, and one statistic. Examples:\n"
     "  clsift filter ecg.npy --axis 0 --window 208 --trim 0.25 -o baseline.npy\n"
     "  clsift filter log.csv --columns flux --window 201 --median --nan omit\n"
     "  clsift filter prices.csv --time date --span 30d --trailing --quantiles 0.1,0.9"},
    {"filter2d", run_filter2d,
     "Give one of --median, --quantile and --ranks. Examples:\n"
     "  clsift filter2d spectrum.npy --window 15x31 --median --nan omit --residual -o flat.npy\n"
     "  clsift filter2d photo.npy --axes 0,1 --window 5x5 --median -o smooth.npy\n"
     "  clsift filter2d cells.npy --footprint disc:7 --median --keep-type -o smooth.npy"},
    {"filter3d", run_filter3d,
     "Give one of --median, --quantile and --ranks. Examples:\n"
     "  clsift filter3d scan.npy --window 3x3x3 --median --keep-type -o smooth.npy\n"
     "  clsift filter3d stack.npy --footprint ball:4 --quantile 0.1 -o background.npy"},
    {"stats", run_stats,
     "Give one of --median, --quantile, --quantiles, --trim, --biweight and --mad. Example:\n"
     "  clsift stats log.csv --columns flux,error --mad --nan omit"},
    {"clip", run_clip,
     "Values that are not finite are left out. Examples:\n"
     "  clsift clip frames.npy --axis 0 -o combined.npy\n"
     "  clsift clip image.npy --axes 0,1 --spread mad --output median"},
    {"detect", run_detect,
     "Hits are listed as row and position, both counted from 0. Example:\n"
     "  clsift detect sweeps.bin --dtype int16 --shape 1024x128 --above 900 --output hits"},
    {"outliers", run_outliers,
     "Hits are listed as row and position, both counted from 0; text adds the sample's value and\n"
     "its score, in units of the noise level. An event is row, first hit, last hit and peak. "
     "Examples:\n"
     "  clsift outliers flux.npy --window 201 --median --nan omit --sigma 5\n"
     "  clsift outliers log.csv --window 7 --median --edge shrink --noise window --sigma 3 "
     "--side both --output cleaned"},
    {"sort", run_sort,
     "Example:\n"
     "  clsift sort scores.npy --descending --indices -o order.npy"},
    {"match", run_match,
     "Each line of a table is a row, or a query. Example:\n"
     "  clsift match draws.csv tickets.csv --at-least 4 --output count"},
}};

const SubCommand& sub_command(std::string_view name) {
  const auto* found = std::find_if(kSubCommands.begin(), kSubCommands.end(),
                                   [&](const SubCommand& entry) { return entry.name == name; });
  if (found != kSubCommands.end()) return *found;
  options::wrong_call(
      "a sub-command is required: devices, filter, filter2d, filter3d, stats, clip, detect, "
      "outliers, sort or match; see clsift --help");
}

void run(const std::vector<std::string>& words) {
  std::vector<options::Command> commands = options::operation_commands();
  for (options::Command& command : commands) {
    command.flags.push_back(
        {"--verbose", "",
         "Say which device, variant and kernel ran, the pieces and the device bytes"});
    command.footer = sub_command(command.name).examples;
  }
  commands.insert(commands.begin(), {"devices", "List the devices"});
  const options::Command program = {
      .name = "clsift",
      .summary = "Order statistics on batches of signals, on the CPU or any OpenCL device",
      .footer =
          "clsift SUBCOMMAND --help lists a sub-command's flags. The file - is standard input.\n"
          "Exit status: 0, 2 for a wrong call or input, 1 for any other failure."};
  if (const auto arguments = options::parse(program, commands, words)) {
    options::naming_flags(*arguments, [&] { sub_command(arguments->command).run(*arguments); });
  }
}

}  // namespace
}  // namespace clsift::program

int main(int count, char** words) {
  return clsift::options::run_program("clsift: error: ", count, words, [](const auto& given) {
    clsift::program::run(given);
    return 0;
  });
}
