// Each kernel, and the shapes that take its rarer paths. The differential run has the random jobs.
#include <doctest/doctest.h>

#include "cases.hpp"
#include "sort/operation.hpp"

namespace clsift::test {

TEST_CASE("on a CPU, bitonic takes its longest rows with no workspace, whatever the local memory") {
  on_each_target(kVectorCpu, [](const Target& target) {
    Random random(3);
    const Context little_local = target.new_context({}, "local_memory=32768");
    for (const Context& context : {target.context, little_local}) {
      for (const auto& [kind, longest] :
           {std::pair{kKeys, 16384}, {kPairs, 4096}, {SortKind{8, 8, true}, 4096}}) {
        const SortCase sort_case{kind, {9, longest}, {.variant = "bitonic"}};
        CHECK(check_sort(context, sort_case, random).kernel == "bitonic");
        check_sort({context, Route::plan}, sort_case, random);
        check_sort(context, {kind, {longest - 5, 6}, {.axis = 0, .variant = "bitonic"}}, random);
      }
      const Layout keys(DType::float32, {9, 16384});
      const SortPlan plan(context, {.keys = keys, .sorted_keys = keys}, {.variant = "bitonic"});
      CHECK(plan.workspace_bytes() == 0);
    }
  });
}

TEST_CASE("a piece of one interleaved row, which is not transposed, needs no copy of it") {
  on_each_target([](const Target& target) {
    Random random(4);
    constexpr std::int64_t kRowBytes = 4096 * sizeof(float);
    const ScopedMemoryLimit limit(target.context, 2 * kRowBytes + kRowBytes / 2);
    CHECK(check_sort(target.context, {kKeys, {4096, 16}, {.axis = 0}}, random).pieces == 16);
  });
}

TEST_CASE("whole tiles of dense rows, in both layouts") {
  on_each_target([](const Target& target) {
    const ScopedTuning tuning = quick_tuning(target);
    Random random(5);
    for (const SortKind& kind : {kKeys, kPairs}) {
      check_sort(target.context, {kind, {259, 64}}, random);
      check_sort(target.context, {kind, {64, 259}, {.axis = 0}}, random);
    }
  });
}

TEST_CASE("on a GPU, interleaved rows that need no merging are transposed too") {
  on_each_target(kRealGpu, [](const Target& target) {
    Random random(6);
    for (const bool in_place : {false, true}) {
      const SortCase sort_case{.shape = {3000, 19}, .options = {.axis = 0}, .in_place = in_place};
      CHECK(check_sort(target.context, sort_case, random).variant == "merge");
    }
  });
}

TEST_CASE("merge takes many runs, which may overlap wholly, partly or not at all") {
  on_each_target([](const Target& target) {
    const ScopedTuning tuning = quick_tuning(target);
    constexpr std::int64_t kLength = 64 * 16 * 16 + 5;
    for (const std::int64_t step : {0, 1, -1, 7919}) {
      for (const std::int64_t period : {2, 100, 1 << 20}) {
        const Array keys = Array::generated(DType::int32, {kLength},
                                            [&](std::int64_t i) { return i * step % period; });
        check_sort(target.context, {.keys = keys, .sorted_keys = Array(keys.layout())},
                   {.variant = "merge"});
        check_sort(target.context, {.keys = keys, .indices = Array(DType::int64, {kLength})},
                   {.variant = "merge"});
      }
    }
  });
}

TEST_CASE("every kernel, on a few rows" * doctest::test_suite("smoke")) {
  on_each_target([](const Target& target) {
    const ScopedTuning tuning = quick_tuning(target);
    Random random(3);
    check_sort(target.context, {kKeys, {3, 19}, {.variant = "odd-even"}}, random);
    check_sort(target.context, {kPairs, {50, 9}, {.axis = 0, .variant = "bitonic"}}, random);
    check_sort(target.context, {kKeys, {150, 2}, {.axis = 0, .variant = "merge"}}, random);
    check_sort(target.context, {kIndices, {2, 150}, {.variant = "merge"}}, random);
  });
}

TEST_CASE("the program of a kernel's entry is one that its plan compiles") {
  on_each_target([](const Target& target) {
    const core::Runtime& runtime = runtime_of(target.context);
    for (const std::int64_t length : {1000, 50'000}) {
      core::sort::Job job{};
      job.layouts[core::sort::KEYS] = job.layouts[core::sort::SORTED_KEYS] =
          core::Rows::dense(DType::float32, 9, length);
      core::sort::plan(runtime, job).rehearse();
      const auto choice = choose(runtime, core::sort::table(), job, "auto", core::Use::plan);
      CHECK(choice.entry->program(runtime, job, choice.settings).repays_compiling(runtime, 0));
    }
  });
}

}  // namespace clsift::test
