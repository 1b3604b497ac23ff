#include <doctest/doctest.h>

#include "kernel_compare/report/records.hpp"
#include "support/shell.hpp"
#include "support/targets.hpp"

namespace clsift::compare {

TEST_CASE("the built-in device races and checks each operation, with no driver") {
  if (test::builtin_targets().empty()) return;
  const test::Shell shell;
  shell.write("jobs",
              "filter --shape 9x300 --window 5 --median --dtype int16\n"
              "filter2d --shape 40x50 --window 3x3 --median\n"
              "stats --shape 9x300 --mad --set split.bits=8\n"
              "clip --shape 9x300 --output std\n"
              "sort --shape 9x300 --indices\n"
              "detect --shape 9x300 --hit-rate 0.02 --output hits\n"
              "outliers --shape 9x300 --window 9 --median --sigma 2\n"
              "match --shape 300x6\n");
  const std::string bare = "unset OCL_ICD_FILENAMES CLSIFT_DEVICE; export OCL_ICD_VENDORS=$PWD; ";
  const Run run =
      from_json(shell.output(bare + "kernel-compare --jobs jobs --json --repeats 2 --threads 3"),
                "the output");
  CHECK(run.devices.at(0).name == "builtin");
  CHECK(run.devices.at(0).compute_units == 3);
  CHECK(run.races.size() == 8);
  for (const Race& race : run.races) {
    CAPTURE(race.job);
    CHECK(race.passed());
    CHECK(!race.ranking().empty());
  }
  shell.fails(bare + "kernel-compare tune -o tuned", "tune an OpenCL device");
}

}  // namespace clsift::compare
