// A check must pass the library's results, and catch each kind of damage to them.
#include <doctest/doctest.h>

#include <algorithm>

#include "kernel_compare/jobs.hpp"
#include "kernel_compare/race.hpp"
#include "kernel_compare/workloads/load.hpp"
#include "kernel_compare/workloads/sorted_sample.hpp"
#include "reference/sort.hpp"
#include "support/folder.hpp"
#include "support/targets.hpp"

namespace clsift::compare {
namespace {

Job job_of(const std::string& line) { return parse_jobs(line, "line", {})[0]; }

Bench& bench() {
  static Bench& shared = *new Bench(test::targets().front().device);
  return shared;
}

// Flips a high bit in the last element that the check reads of one output.
Check check_damaged(Workload& workload, std::size_t damaged) {
  return workload.check([&](std::size_t output, const std::vector<std::int64_t>& offsets) {
    const DType dtype = workload.outputs[output].dtype();
    auto bits = bench().gather(bench().scratch(1 + output, 0), dtype, offsets);
    if (output == damaged) bits.back() ^= std::uint64_t{1} << (8 * size_of(dtype) - 2);
    return bits;
  });
}

}  // namespace

TEST_CASE("each operation's check passes auto, and catches damage to any output") {
  const test::Folder folder;
  const std::string by_row = " --above-file " + folder.write("above.csv", "2\n0.5\n2\n") +
                             " --skip " + folder.write("skip.csv", "1\n0\n0\n");
  const std::vector<std::pair<std::string, std::int64_t>> checked_of_jobs = {
      {"filter --shape 3x200 --window 5 --median --edge valid --variant insertion", 3 * 196},
      {"filter2d --shape 9x20x2 --axes 1,0 --window 3x2 --median --edge valid", 8 * 18 * 2},
      {"filter2d --shape 9x20 --footprint disc:2 --median --dtype uint8 --keep-type", 9 * 20},
      {"filter3d --shape 4x9x10 --window 3x3x3 --median --edge valid", 2 * 7 * 8},
      {"stats --shape 7x50 --median", 7},
      {"stats --shape 5x7x10 --axes 0,2 --biweight 6", 7},
      {"clip --shape 25x7 --axis 0 --nan-rate 0.1", 7},
      {"clip --shape 5x7x5 --axes 2,0 --hit-rate 0.1 --output mask", 175},
      {"detect --shape 3x200" + by_row, 3},
      {"detect --shape 3x20 --hit-rate 1 --output hits", 61},
      {"outliers --shape 3x200 --window 5 --trim 0 --sigma 3 --hit-rate 0.02 --variant insertion",
       600},
      {"sort --shape 20x3 --axis 0 --nan-rate 0.1 --values uint32", 60},
      {"match --shape 100x6 --queries 9 --max-value 12 --output count", 9},
  };
  Generator generator;
  for (const auto& [line, checked] : checked_of_jobs) {
    const Job job = job_of(line);
    CAPTURE(job.text);
    const std::shared_ptr<Workload> workload = load_workload(job.arguments, generator);
    const Race race =
        run_race(bench(), job, workload, {{job.arguments.text_or("--variant", "auto")}},
                 {.repeats = 1, .from_host = true});
    REQUIRE(race.results.size() == 1);
    CHECK(race.results[0].fault == "");
    CHECK(race.results[0].checked == checked);
    CHECK(race.results[0].total_seconds.has_value());
    CHECK(check_damaged(*workload, workload->outputs.size()).fault == "");
    for (std::size_t output = 0; output < workload->outputs.size(); ++output) {
      CAPTURE(output);
      CHECK(check_damaged(*workload, output).fault != "");
    }
  }
}

TEST_CASE("a slice is the same job on fewer items") {
  Generator generator;
  const auto shape_of_slice = [&](const std::string& line) {
    const auto slice = load_workload(job_of(line).arguments, generator)->slice(4);
    return slice == nullptr ? Extents{} : slice->inputs.back().layout.shape();
  };
  CHECK(shape_of_slice("sort --shape 32x100 --axis 0") == Extents{32, 25});
  CHECK(shape_of_slice("sort --shape 3200 --length 32 --axis 0") == Extents{32, 25});
  CHECK(shape_of_slice("sort --shape 100").empty());
  CHECK(shape_of_slice("clip --shape 64x8x64 --axes 0,2") == Extents{64, 2, 64});
  CHECK(shape_of_slice("filter --shape 8000 --window 9 --median") == Extents{2000});
  CHECK(shape_of_slice("filter --shape 8x20 --window 9 --median") == Extents{2, 20});
  CHECK(shape_of_slice("filter2d --shape 2x44x50 --window 5x5 --median --edge valid") ==
        Extents{2, 14, 50});
  CHECK(shape_of_slice("match --shape 10x6 --queries 100") == Extents{25, 6});
}

TEST_CASE("the sampled ranks of a long row are those of the sorted row") {
  Generator generator;
  for (const Pattern pattern : {Pattern::random, Pattern::two_valued}) {
    const HostArray keys =
        generator.make({.shape = {300000}, .pattern = pattern, .nan_rate = 0.01});
    const SortOptions options = {.descending = pattern == Pattern::two_valued};
    const auto positions = reference::sorted_positions(keys.view(), 0, options);
    const auto ranked = sorted_sample(keys.view(), 0, options);
    CHECK(ranked.size() > 1000);
    CHECK(ranked.size() < 100000);
    CHECK(ranked.back().rank == 299999);
    CHECK(std::all_of(ranked.begin(), ranked.end(),
                      [&](const Ranked& key) { return positions[key.rank] == key.position; }));
  }
}

}  // namespace clsift::compare
