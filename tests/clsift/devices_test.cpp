#include <doctest/doctest.h>

#include "support/shell.hpp"
#include "support/targets.hpp"

namespace clsift::test {

TEST_CASE("float64 goes to a device that has it, unless one was named") {
  const Need pocl{"PoCL 3's two drivers for CPUs", [](const Target& target) {
                    return target.context.device().name.starts_with("pthread") &&
                           target.emulation.empty();
                  }};
  on_each_target(pocl, [](const Target&) {
    const Shell shell;
    shell.write("in", "0.1\n0.3\n0.2\n");
    // The built-in device lacks that variant.
    const std::string call =
        "env -u OCL_ICD_FILENAMES OCL_ICD_VENDORS=pocl.icd POCL_DEVICES='pthread basic' "
        "CLSIFT_DEVICE= "
        "CLSIFT_EMULATE=only=pthread,gpu,no_float64 clsift filter in --median --window 3 "
        "--edge valid --variant insertion ";
    const Outcome wide = shell.run(call + "--verbose");
    CHECK(wide.out == "0.2\n");
    CHECK(wide.err.find("device: basic") != std::string::npos);
    CHECK(shell.run(call + "--verbose --dtype float32").err.find("device: pthread") !=
          std::string::npos);
    shell.fails(call + "--device gpu", "needs float64");
  });
}

TEST_CASE("with no OpenCL driver the built-in device does the work, but not a compiler's") {
  if (builtin_targets().empty()) return;
  const Shell shell;
  shell.write("in", "3\n1\n2\n");
  const std::string bare = "unset OCL_ICD_FILENAMES CLSIFT_DEVICE; export OCL_ICD_VENDORS=$PWD; ";
  CHECK(shell.output(bare + "clsift devices").starts_with("0: builtin (default)\n"));
  CHECK(shell.output(bare + "clsift sort in --threads 2") == "1\n2\n3\n");
  shell.fails(bare + "clsift sort in --variant odd-even", "on an OpenCL device");
  shell.fails(bare + "clsift sort in --device gpu", "matches no device");
  shell.fails(bare + "clsift sort in --threads 0", "--threads");
}

}  // namespace clsift::test
