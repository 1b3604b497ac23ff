// What every operation's sub-command does round its library call.
#pragma once

#include <clsift/context.hpp>
#include <functional>
#include <string>

#include "io/destination.hpp"
#include "io/input.hpp"
#include "options/command_line.hpp"
#include "terminal/progress_bar.hpp"

namespace clsift::program {

class Job {
 public:
  // Checks the common flags, and opens the output, so that a bad path fails before any work.
  explicit Job(const options::Arguments& arguments);

  [[nodiscard]] const options::Arguments& arguments() const { return arguments_; }
  [[nodiscard]] const io::ReadOptions& read_options() const { return read_options_; }
  [[nodiscard]] io::Signals read_input() const;
  // The same, and warns if the working type rounds it. Where the result rests on differences, that
  // is refused instead.
  [[nodiscard]] io::Signals read_input_for_working_type(bool takes_differences);
  io::Destination& destination() { return destination_; }

  // Opens the device, and makes the library call with progress, warnings and --verbose.
  void compute(const std::function<Report(const Context&)>& call);

  void warn(const std::string& message);

 private:
  void say(const std::string& message);
  bool show_progress(Stage stage, double fraction);
  void show_writing(double fraction);

  const options::Arguments& arguments_;
  io::ReadOptions read_options_;
  ContextOptions context_options_;
  terminal::ProgressBar bar_;
  io::Destination destination_;
};

}  // namespace clsift::program
