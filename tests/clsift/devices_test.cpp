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
    const std::string stats =
        "env -u OCL_ICD_FILENAMES OCL_ICD_VENDORS=pocl.icd POCL_DEVICES='pthread basic' "
        "CLSIFT_DEVICE= "
        "CLSIFT_EMULATE=only=pthread,gpu,no_float64 clsift stats in --median ";
    const Outcome wide = shell.run(stats + "--verbose");
    CHECK(wide.out == "0.2\n");
    CHECK(wide.err.find("device: basic") != std::string::npos);
    CHECK(shell.run(stats + "--verbose --dtype float32").err.find("device: pthread") !=
          std::string::npos);
    shell.fails(stats + "--device gpu", "needs float64");
  });
}

}  // namespace clsift::test
