// The built program, run as a user does.
#include <doctest/doctest.h>

#include <clsift/filter.hpp>
#include <set>

#include "kernel_compare/report/records.hpp"
#include "races.hpp"
#include "support/shell.hpp"
#include "support/targets.hpp"

namespace clsift::compare {
namespace {

using test::Shell;

constexpr const char* kSignature =
    "kernel void detect(global const INPUT* input, global uchar* found, long rows, long length, "
    "long row_stride, long step, INPUT threshold)";

}  // namespace

TEST_CASE("the example kernels are right, in both layouts") {
  const Shell shell;
  shell.write(
      "jobs",
      "filter --shape 40x40 --axis 0,1 --window 6 --trim 0.2 --nan-rate 0.01 "
      "--variant insertion --kernel k/filter.cl\n"
      "detect --shape 40x40 --axis 0,1 --hit-rate 0.02 --variant auto --kernel k/detect.cl\n"
      "sort --shape 20x20 --axis 0,1 --nan-rate 0.1 --variant auto --kernel k/sort.cl\n");
  const auto outcome = shell.run("ln -s '" EXAMPLE_KERNELS
                                 "' k; "
                                 "kernel-compare --jobs jobs --json --no-host --report page.html");
  CAPTURE(outcome.err);
  REQUIRE(outcome.status == 0);
  const Run run = from_json(outcome.out, "the output");
  CHECK(run.races.size() == 6);
  for (const Race& race : run.races) {
    CHECK(race.ranking().size() == 2);
    CHECK(find_timed(race, "k/" + race.op + ".cl") != nullptr);
  }
  CHECK(holds(shell.read("page.html"), "k/sort.cl"));
}

TEST_CASE("each kernel of a variant can race, and a result names the kernel that ran") {
  const Shell shell;
  const std::string job = "kernel-compare filter --shape 4x300 --window 24 --median --repeats 1 ";
  const Race race =
      from_json(shell.output(job + "--variant kernels --json"), "the output").races.at(0);
  std::set<std::string> kernels;
  for (const Result& result : race.results) {
    CHECK(result.correct);
    kernels.insert(result.kernel_name);
  }
  CHECK(kernels.size() == race.results.size());
  CHECK(kernels.contains("general-cursors"));
  CHECK(kernels.contains("general-lanes") != kernels.contains("general-global-wavelet"));

  const std::string suite = "kernel-compare --op filter --elements 64K --repeats 1 --no-host ";
  const Race one =
      from_json(shell.output(suite + "--variant general-cursors --json"), "the output").races.at(0);
  REQUIRE(one.results.size() == 1);
  CHECK(one.results[0].variant == "general");
  CHECK(one.results[0].kernel_name == "general-cursors");
}

TEST_CASE("the MAD, several quantiles, spans and noise levels race, and are checked") {
  const Shell shell;
  shell.write(
      "jobs",
      "filter --shape 4x300 --window 9 --mad --ratio\n"
      "filter --shape 4x300 --window 9 --quantiles 0.1,0.9 --method nearest\n"
      "filter --shape 4x300 --span 9 --median --closed both\n"
      "outliers --shape 4x300 --window 9 --median --sigma 2 --noise window --output cleaned\n"
      "outliers --shape 4x300 --span 9 --median --sigma 2 --noise difference --output events\n");
  const Run run =
      from_json(shell.output("kernel-compare --jobs jobs --variant general --repeats 1 --json"),
                "the output");
  CHECK(run.races.size() == 5);
  for (const Race& race : run.races) CHECK(find_timed(race, "general") != nullptr);
}

TEST_CASE("a wrong or broken kernel is reported, and the rest go on") {
  const Shell shell;
  const std::string signature = kSignature;
  shell.write("wrong.cl", signature + "{ found[get_global_id(0)] = 1; }");
  // Of 2^22 results a sample is checked, so only the poison can show that one is missing.
  shell.write("lazy.cl",
              signature + "{ if (get_global_id(0) != 3000003) found[get_global_id(0)] = 0; }");
  shell.write("broken.cl", signature + "{ found[0] = misspelt_name; }");
  shell.write("short.cl", "kernel void detect(global const INPUT* input) {}");
  shell.write("other.cl", "kernel void other(global int* number) { *number = 0; }");
  const auto outcome = shell.run(
      "kernel-compare detect --shape 4194304x1 --dtype uint8 --hit-rate 0 --variant auto --json "
      "--no-host --repeats 1 --kernel wrong.cl --kernel lazy.cl --kernel broken.cl "
      "--kernel short.cl --kernel other.cl");
  CHECK(outcome.status == 1);
  const Race race = from_json(outcome.out, "the output").races.at(0);
  REQUIRE(race.results.size() == 3);
  CHECK(race.ranking().size() == 1);
  CHECK(race.results[0].chosen);
  CHECK(holds(race.results[1].fault, "is 1; the reference has 0"));
  CHECK(holds(race.results[2].fault, "is not written"));
  REQUIRE(race.skipped.size() == 3);
  CHECK(holds(race.skipped[0].reason, "misspelt_name"));
  CHECK(holds(race.skipped[1].reason, "has 1 arguments; it needs 7"));
  CHECK(holds(race.skipped[2].reason, "no kernel named detect"));
}

TEST_CASE("a slowdown since the baseline gives exit status 1") {
  const Shell shell;
  shell.write("fast.json", to_json(run_of({race_of({timed("a", 1)})})));
  shell.write("slow.json", to_json(run_of({race_of({timed("a", 2)})})));
  CHECK(holds(shell.output("kernel-compare show fast.json --baseline slow.json"), "-50.0%"));
  const auto outcome = shell.run("kernel-compare show slow.json --baseline fast.json");
  CHECK(outcome.status == 1);
  CHECK(holds(outcome.out, "SLOWER"));
}

TEST_CASE("saved runs of two devices make one chart") {
  const Shell shell;
  Race race = race_of({timed("a", 1)});
  shell.write("first.json", to_json(run_of({race})));
  race.device = "second card";
  shell.write("second.json", to_json(run_of({race})));
  CHECK(holds(shell.output("kernel-compare show first.json second.json -o both.svg"), "on card"));
  CHECK(holds(shell.read("both.svg"), ">card<"));
  CHECK(holds(shell.read("both.svg"), ">second card<"));
}

TEST_CASE("a wrong call names its flag, and writes nothing") {
  const Shell shell;
  const std::string filter = "kernel-compare filter --report page.html --window 9 --median ";
  shell.fails(filter, "--shape");
  shell.fails(filter + "--shape 8y8", "--shape is \"8y8\"");
  shell.fails(filter + "--shape 64 --axis 1", "--axis is \"1\"");
  shell.fails(filter + "--shape 64 --variant fastest", "--variant is \"fastest\"");
  shell.fails(filter + "--shape 64 --set insertion.run=7", "insertion.run takes");
  shell.fails(filter + "--shape 64 --dtype int8 --nan-rate 0.5", "--nan-rate");
  shell.fails(filter + "--shape 64 --kernel absent.cl", "absent.cl");
  shell.fails(filter + "--shape 64 --baseline absent.json", "absent.json");
  shell.fails(filter + "--shape 64 --report page.pdf", "--report is \"page.pdf\"");
  shell.fails(filter + "--shape 64 --device absent", "absent");
  shell.fails(filter + "--shape 4 --edge valid", "window");
  shell.fails("kernel-compare filter --shape 64 --median --window 0,9", "--window is \"0\"");
  shell.fails("kernel-compare --op shuffle", "--op is \"shuffle\"");
}

TEST_CASE("tune overrules a slow choice, keeps other devices' lines, and the library reads it") {
  const Shell shell;
  const test::Target& target = test::targets().front();
  const FilterOptions options = {.window = 255};
  const auto chosen = [&] {
    const Context context = target.new_context({.tuning_file = shell.path("tuning.txt")});
    CHECK(context.warnings().empty());
    return std::string(FilterPlan(context, Layout(DType::float32, {1 << 19}), options).variant());
  };
  // The textbook variant is many times slower at this window, which no noise can hide.
  shell.write("tuning.txt",
              "clsift-tuning 1\n[any]\nfilter * variant insertion\n"
              "[device elsewhere]\nsort * variant merge\n");
  CHECK(chosen() == "insertion");
  shell.write("jobs", "filter --shape 524288 --window 255 --median --variant general\n");
  CHECK(shell.run("kernel-compare tune --jobs jobs --seconds 1 -o tuning.txt").status == 0);
  CHECK(chosen() == "general");
  CHECK(holds(shell.read("tuning.txt"), "[device elsewhere]\nsort * variant merge\n"));
}

TEST_CASE("tune leaves a tuning file that it cannot read") {
  const Shell shell;
  shell.write("tuning.txt", "clsift-tuning 99\n");
  shell.fails("kernel-compare tune -o tuning.txt", "newer version 99");
  CHECK(shell.read("tuning.txt") == "clsift-tuning 99\n");
}

}  // namespace clsift::compare
