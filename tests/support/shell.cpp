#include "support/shell.hpp"

#include <doctest/doctest.h>
#include <sys/wait.h>

#include <cstdlib>

#include "runtime/environment.hpp"
#include "support/targets.hpp"

namespace clsift::test {
namespace {

// Khronos' loader cuts this list at its first colon, in the process's own environment, so a child
// would see only one driver. It is read before the loader starts.
const std::string drivers_at_start = core::environment("OCL_ICD_FILENAMES");

}  // namespace

Outcome Shell::run(const std::string& command) const {
  // Shared by all runs, so that each kernel compiles once.
  static const Folder cache;
  const Folder streams;
  const std::string script =
      "cd '" + path() + "'; export PATH='" CLSIFT_PROGRAM_DIR "':\"$PATH\" CLSIFT_DEVICE=" +
      targets().front().device +
      " CLSIFT_TUNING_FILE= XDG_CONFIG_HOME=\"$PWD\" CLSIFT_CACHE_DIR=\"${CLSIFT_CACHE_DIR:-" +
      cache.path() + "}\"; (" + command + ") </dev/null >'" + streams.path("out") + "' 2>'" +
      streams.path("err") + "'; exit $?";
  if (!drivers_at_start.empty()) setenv("OCL_ICD_FILENAMES", drivers_at_start.c_str(), 1);
  const int status = std::system(script.c_str());
  return {WEXITSTATUS(status), streams.read("out"), streams.read("err")};
}

std::string Shell::output(const std::string& command) const {
  const Outcome outcome = run(command);
  CAPTURE(command);
  CHECK(outcome.status == 0);
  CHECK(outcome.err == "");
  return outcome.out;
}

void Shell::fails(const std::string& command, const std::string& words, int status) const {
  const std::string before = names();
  const Outcome outcome = run(command);
  CAPTURE(command);
  CAPTURE(outcome.err);
  CAPTURE(words);
  CHECK(outcome.status == status);
  CHECK(outcome.err.find(words) != std::string::npos);
  CHECK(outcome.out == "");
  CHECK(names() == before);
}

}  // namespace clsift::test
