#include <doctest/doctest.h>

#include <algorithm>

#include "cases.hpp"
#include "catalog.hpp"
#include "runtime/runtime.hpp"

namespace clsift::test {
namespace {

constexpr SortKind kKeys{};
constexpr SortKind kPairs{.value_bytes = 4};
constexpr SortKind kIndices{.indices = true, .sorted_keys = false};
constexpr SortKind kWideKeys{.key_bytes = 8};
constexpr SortKind kEverything{.key_bytes = 8, .value_bytes = 8, .indices = true};
constexpr SortKind kByteKeys{.key_bytes = 1};
constexpr SortKind kValuesOnly{.key_bytes = 2, .value_bytes = 4, .sorted_keys = false};

// Lengths that share one program.
struct LengthRange {
  SortKind kind;
  std::int64_t shortest;
  std::int64_t longest;
};

void check_range(const Target& target, const std::string& variant, const LengthRange& range,
                 int draws) {
  Random random(range.longest * 131 + range.kind.key_bytes);
  const std::int64_t most_rows = std::max<std::int64_t>(8192 / range.longest, 10);
  for (int draw = 0; draw < draws; ++draw) {
    const std::int64_t length = random.one_of(
        {range.shortest, range.longest, random.between(range.shortest, range.longest)});
    check_sort(target.context, draw_case(random, range.kind, variant, length, most_rows), random);
  }
}

void check_lengths(const std::string& variant, std::initializer_list<LengthRange> ranges) {
  on_each_target([&](const Target& target) {
    const ScopedTuning tuning = quick_tuning(target);
    for (const LengthRange& range : ranges) check_range(target, variant, range, 16);
  });
}

}  // namespace

TEST_CASE("odd-even agrees with the reference") {
  check_lengths("odd-even", {{kKeys, 17, 32}, {kIndices, 5, 8}, {kEverything, 1, 2}});
}

TEST_CASE("bitonic agrees with the reference") {
  check_lengths("bitonic",
                {{kKeys, 513, 1024}, {kKeys, 3, 4}, {kPairs, 33, 64}, {kEverything, 33, 64}});
}

TEST_CASE("on a CPU, bitonic takes its longest rows with no workspace, whatever the local memory") {
  on_each_target(kVectorCpu, [](const Target& target) {
    Random random(3);
    const Context little_local = target.new_context({}, "local_memory=32768");
    for (const Context& context : {target.context, little_local}) {
      const bool has_room = runtime_of(context).device().local_memory >= (512 << 10);
      for (const auto& [kind, longest] : {std::pair{kKeys, 16384}, {kPairs, 4096}}) {
        SortCase sort_case{kind, {9, longest}, {.variant = "bitonic"}};
        CHECK(check_sort(context, sort_case, random).kernel == (has_room ? "bitonic" : "merge"));
        sort_case.planned = true;
        check_sort(context, sort_case, random);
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

TEST_CASE("merge agrees with the reference") {
  check_lengths("merge", {{kKeys, 65, 1500},
                          {kPairs, 65, 600},
                          {kIndices, 65, 600},
                          {kWideKeys, 65, 600},
                          {kByteKeys, 65, 600},
                          {kValuesOnly, 65, 600}});
}

TEST_CASE("the shapes that a device takes untuned sort long rows") {
  on_each_target(kRealDevice, [](const Target& target) {
    check_range(target, "auto", {kKeys, 20000, 40000}, 2);
    check_range(target, "auto", {kIndices, 9000, 20000}, 2);
    check_range(target, "auto", {kPairs, 513, 1024}, 6);
  });
}

TEST_CASE("on a GPU, every variant sorts every kind at its limits") {
  on_each_target(kRealGpu, [](const Target& target) {
    for (const SortKind& kind : {kKeys, kPairs, kWideKeys, kEverything, kByteKeys, kValuesOnly}) {
      check_range(target, "odd-even", {kind, 17, 32}, 3);
      check_range(target, "bitonic", {kind, 513, 1024}, 3);
      check_range(target, "merge", {kind, 17000, 20000}, 2);
    }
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

TEST_CASE("every parameter at its least and at its most") {
  on_each_target([](const Target& target) {
    for (const core::VariantInfo& variant : core::variants_of("sort")) {
      for (const bool most : {false, true}) {
        std::vector<std::pair<std::string, std::string>> values;
        for (const core::Parameter& parameter : variant.parameters) {
          const auto [low, high] = std::ranges::minmax(parameter.candidates);
          values.emplace_back(variant.name + ("." + std::string(parameter.name)),
                              std::to_string(most ? high : low));
        }
        const ScopedTuning tuning(target.context, "sort", values);
        const std::string name = variant.name;
        const std::int64_t length =
            name == "odd-even" ? 32 : (name == "merge" && most ? 17000 : 1024);
        check_range(target, name, {kKeys, length, length}, 1);
      }
    }
  });
}

TEST_CASE("a device whose work-groups hold one item") {
  const Context context = targets().front().new_context({}, "gpu,work_group=1,local_memory=4096");
  Random random(9);
  check_sort(context, {kKeys, {9, 1024}, {.variant = "bitonic"}}, random);
  check_sort(context, {kKeys, {3, 2500}, {.variant = "merge"}}, random);
}

TEST_CASE("eight dimensions, none of which merge") {
  on_each_target([](const Target& target) {
    const ScopedTuning tuning = quick_tuning(target);
    Random random(8);
    check_sort(target.context,
               {kKeys, {2, 2, 2, 200, 2, 2, 2, 2}, {.axis = 3, .variant = "merge"}, true}, random);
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

}  // namespace clsift::test
