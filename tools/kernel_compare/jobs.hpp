// Turns command lines into single jobs.
#pragma once

#include <string>
#include <vector>

#include "options/command_line.hpp"

namespace clsift::compare {

struct Job {
  options::Arguments arguments;
  std::string text{};   // Its sub-command and job flags, in a fixed order.
  std::string sweep{};  // The same with the lists that it is one point of.
  std::string point{};  // Its values from those lists.
  int line{};
};

// One job for each combination of the values in the lists of an operation's command line.
std::vector<Job> expand_sweeps(const options::Arguments& arguments);

// The jobs of a text of one command line a line, where # starts a comment and double quotes keep
// spaces. Each takes the flags of `defaults` that it lacks. `name` is for messages.
std::vector<Job> parse_jobs(const std::string& text, const std::string& name,
                            const options::Arguments& defaults);

// The jobs in the file of --jobs, or else those of an operation's own command line.
std::vector<Job> given_jobs(const options::Arguments& arguments);

}  // namespace clsift::compare
