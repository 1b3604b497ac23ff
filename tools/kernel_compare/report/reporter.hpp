// Sends a run where the command line says.
#pragma once

#include <list>
#include <optional>
#include <string>

#include "io/output_file.hpp"
#include "kernel_compare/results.hpp"
#include "options/command_line.hpp"

namespace clsift::compare {

class Reporter {
 public:
  // Reads the baseline and claims the files now, so that a mistake costs no run.
  explicit Reporter(const options::Arguments& arguments);

  // Prints a race's table as soon as it is known.
  void show_race(const Race& race);
  void show_sweep(const std::vector<const Race*>& points);
  // Writes all the rest. False if a variant is wrong, failed, or is slower than in the baseline.
  bool finish(const Run& run);

 private:
  using Format = std::string (*)(const Run&);
  struct File {
    File(const std::string& path, Format to_text) : output(path), format(to_text) {}
    io::OutputFile output;
    Format format;
  };

  // For people: to standard output, unless JSON or CSV goes there.
  void show_text(const std::string& text);

  bool is_grid_;
  Format printed_ = nullptr;  // Null for tables.
  io::OutputFile standard_output_;
  std::list<File> files_;
  std::optional<Run> baseline_;
  double tolerance_ = 0.1;
};

}  // namespace clsift::compare
