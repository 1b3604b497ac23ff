#include "kernel_compare/report/reporter.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/errors.hpp"
#include "kernel_compare/report/baseline.hpp"
#include "kernel_compare/report/markup.hpp"
#include "kernel_compare/report/records.hpp"
#include "kernel_compare/report/text.hpp"
#include "options/values.hpp"

namespace clsift::compare {

Reporter::Reporter(const options::Arguments& arguments) : is_grid_(arguments.command == "grid") {
  if (arguments.has("--json") && arguments.has("--csv")) {
    options::wrong_call("--json and --csv are both given; choose one, or use --report FILE");
  }
  if (arguments.has("--json")) printed_ = to_json;
  if (arguments.has("--csv")) printed_ = to_csv;
  if (arguments.has("--tolerance")) tolerance_ = options::fraction(arguments, "--tolerance");
  if (arguments.has("--baseline")) {
    const std::string& path = arguments.text("--baseline");
    baseline_ = from_json(io::load_file(path).text(), path);
  }
  for (const std::string flag : {"--report", "-o"}) {
    for (const std::string& path : arguments.all(flag)) {
      const Format format = path.ends_with(".html")   ? to_html
                            : path.ends_with(".svg")  ? to_svg
                            : path.ends_with(".json") ? to_json
                            : path.ends_with(".csv")  ? to_csv
                                                      : nullptr;
      if (format == nullptr) {
        options::wrong_call(
            fmt::format("{} is \"{}\"; it must end in .html, .svg, .json or .csv", flag, path));
      }
      files_.emplace_back(path, format);
    }
  }
}

void Reporter::show_text(const std::string& text) {
  // A saved run may hold anything.
  if (printed_ == nullptr) {
    standard_output_.write(io::printable(text));
  } else {
    fmt::print(stderr, "{}", io::printable(text));
  }
}

void Reporter::show_race(const Race& race) {
  const bool is_wanted =
      printed_ == nullptr ? !is_grid_ : printed_ == to_csv && !race.skipped.empty();
  if (is_wanted || !race.passed()) show_text(race_text(race));
}

void Reporter::show_sweep(const std::vector<const Race*>& points) {
  if (printed_ == nullptr && !labels_of(points).empty()) show_text(sweep_text(points));
}

bool Reporter::finish(const Run& run) {
  if (printed_ != nullptr) {
    standard_output_.write_text(printed_(run));
  } else {
    show_text(table_text(device_cells(run.devices)));
    if (is_grid_) show_text("\n" + auto_text(run));
  }
  for (File& file : files_) file.output.write(file.format(run));
  for (File& file : files_) file.output.commit();
  bool passed = std::all_of(run.races.begin(), run.races.end(),
                            [](const Race& race) { return race.passed(); });
  if (baseline_) {
    const Changes changes = changes_since(*baseline_, run, tolerance_);
    show_text((printed_ == nullptr ? "\n" : "") + changes.text);
    if (changes.compared == 0) {
      options::wrong_call("--baseline has no result for the same device, job and variant");
    }
    passed = passed && changes.regressions == 0;
  }
  standard_output_.commit();
  return passed;
}

}  // namespace clsift::compare
