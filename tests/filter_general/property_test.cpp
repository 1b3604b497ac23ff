// Random jobs: every option is a run-time argument, so they all share a few programs.
#include <doctest/doctest.h>

#include "support/filter.hpp"
#include "support/targets.hpp"

using namespace clsift;
using namespace clsift::test;

namespace {

constexpr std::int64_t kAnyLength = 1 << 30;

struct Draw {
  DType dtype;
  std::int64_t least_window;
  std::int64_t most_window;
  int rounds;
};

Array draw_input(DType dtype, FilterOptions& options, Random& random,
                 std::int64_t longest = kAnyLength) {
  const std::int64_t window = options.window;
  const std::int64_t drawn =
      random.one_of({random.between(1, 12), random.between(1, window + 2),
                     random.between(window, 3 * window + 300), random.between(5000, 20000)});
  const std::int64_t length = (drawn - 1) % longest + 1;
  const std::int64_t most_rows = std::clamp<std::int64_t>(30000 / (length + window), 2, 700);
  Extents shape = random.one_of<Extents>({{}, {random.between(1, most_rows)}, {2, 2}});
  options.axis = static_cast<int>(random.between(0, std::ssize(shape)));
  shape.insert(shape.begin() + options.axis, length);
  Array input =
      random.chance(0.5) ? Array(dtype, shape) : Array::with_random_strides(dtype, shape, random);
  fill_randomly(input, random, Troubles::draw(random));
  draw_run_time_options(options, length, random);
  return input;
}

void check_random_jobs(const Context& context, const Draw& draw) {
  if (skips_type(context, working_dtype(draw.dtype))) return;
  Random random(draw.most_window + static_cast<int>(draw.dtype));
  for (int round = 0; round < draw.rounds; ++round) {
    FilterOptions options{.window = random.between(draw.least_window, draw.most_window),
                          .variant = "general"};
    options.statistic = draw_statistic(options.window, random);
    const Array input = draw_input(draw.dtype, options, random);
    if (round % 2 == 0) {
      CHECK(check_filter_on_host(context, input, options, random).variant == "general");
    } else {
      check_filter_plan(context, input, options, random);
    }
  }
}

void check_kernel(const Context& context, const char* kernel, int rounds,
                  FilterOptions (*draw_options)(Random&), std::int64_t longest = kAnyLength) {
  Random random(7);
  for (int round = 0; round < rounds; ++round) {
    const bool is_double = round % 3 == 0 && !skips_type(context, DType::float64);
    FilterOptions options = draw_options(random);
    options.variant = kernel;
    const Array input =
        draw_input(is_double ? DType::float64 : DType::float32, options, random, longest);
    check_filter_on_host(context, input, options, random);
  }
}

FilterOptions draw_selection(std::int64_t window, Random& random) {
  const std::int64_t rank = random.between(0, window - 1);
  return {.window = window,
          .statistic = random.one_of<Statistic>(
              {Median{}, Quantile{random.one_of({0.0, 0.25, 1.0, 1e-9, 1 - 1e-9})},
               Quantile{random.unit()},
               RankMean{rank, std::min(rank + random.between(0, 1), window - 1)}})};
}

}  // namespace

TEST_CASE("float32 agrees with the reference") {
  on_each_target([](const Target& target) {
    check_random_jobs(target.context, {DType::float32, 1, 6, 20});
    check_random_jobs(target.context, {DType::float32, 7, 300, 30});
    check_random_jobs(target.context, {DType::float32, 301, 3413, 12});
    check_random_jobs(target.context, {DType::float32, 3414, 9000, 12});
  });
}

TEST_CASE("float64 agrees with the reference") {
  on_each_target([](const Target& target) {
    check_random_jobs(target.context, {DType::float64, 1, 100, 20});
    check_random_jobs(target.context, {DType::float64, 3414, 6000, 8});
  });
}

// Only the loading of samples depends on the type, and all shapes of kernel share it.
TEST_CASE("integers agree with the reference") {
  for (const DType dtype : {DType::int8, DType::uint16, DType::int32, DType::uint64}) {
    check_random_jobs(targets().front().context, {dtype, 1, 100, 6});
  }
}

TEST_CASE("the extremes of each tuning parameter agree with the reference") {
  on_each_target([](const Target& target) {
    {
      const ScopedTuning least(target.context, "filter",
                               {{"general.tile_windows", "2"},
                                {"general.group_size", "32"},
                                {"general.chunk_log2", "12"}});
      check_random_jobs(target.context, {DType::float32, 1, 426, 12});
      check_random_jobs(target.context, {DType::float32, 427, 3000, 12});
    }
    const ScopedTuning most(target.context, "filter",
                            {{"general.tile_windows", "16"}, {"general.chunk_log2", "24"}});
    check_random_jobs(target.context, {DType::float32, 200, 5000, 6});
  });
}

TEST_CASE("quantiles and ranks in a CPU's lanes agree with the reference") {
  on_each_target(kVectorCpu, [](const Target& target) {
    check_kernel(target.context, "general-lanes", 180, [](Random& random) {
      // Either side of each change of the family, and the widest.
      const auto seam = random.one_of<std::int64_t>({7, 21, 42, 85, 170, 341, 682, 1365, 2046});
      const std::int64_t window = random.one_of(
          {seam, seam + 1, random.between(1, 12), random.between(1, 170), random.between(1, 2047)});
      return draw_selection(window, random);
    });
  });
}

// Each number of kept ranks is a program, which a CPU that poses as a GPU is slow to compile.
TEST_CASE("quantiles and ranks in a GPU's tiles agree with the reference") {
  on_each_target([](const Target& target) {
    if (kVectorCpu.is_met_by(target)) return;
    check_kernel(target.context, "general-tiles", 30, [](Random& random) {
      return FilterOptions{.window = random.between(31, random.one_of({130, 1500})),
                           .statistic = Quantile{0.1 + 0.8 * random.unit()}};
    });
    if (!kRealGpu.is_met_by(target)) return;
    check_kernel(target.context, "general-tiles", 150, [](Random& random) {
      // Either side of each change of the family, for 29 and for 31 windows in a work-item.
      const std::int64_t seam = random.one_of<std::int64_t>({61, 63}) << random.between(0, 4);
      const std::int64_t window = random.one_of({seam - 1, seam, random.between(31, 1900)});
      return draw_selection(window, random);
    });
  });
}

TEST_CASE("with more local memory, a whole work-group shares the core of a wider window") {
  on_each_target(kVectorCpu, [](const Target& target) {
    const Context context = target.new_context({}, "gpu,work_group=256,local_memory=65536");
    Random random(9);
    Array input(DType::float32, {2, 9000});
    fill_randomly(input, random, {.nans = 0.2, .ties = 0.1});
    for (const std::int64_t window : {3904, 7000, 7600}) {
      check_filter_on_host(context, input,
                           {.window = window,
                            .statistic = Quantile{0.31},
                            .nan = NanRule::omit,
                            .variant = "general-tiles"},
                           random);
    }
  });
}

TEST_CASE("extremes and plain means by scans agree with the reference") {
  on_each_target([](const Target& target) {
    const char* kernel = kVectorCpu.is_met_by(target) ? "general-scans" : "general-teams";
    check_kernel(target.context, kernel, 150, [](Random& random) {
      const std::int64_t window = random.one_of(
          {random.between(1, 20), random.between(1, 512), random.between(511, 514),
           128 * random.between(5, 9) + random.between(-1, 1), random.between(513, 9000)});
      const std::int64_t last = window - 1;
      return FilterOptions{.window = window,
                           .statistic = random.one_of<Statistic>(
                               {Quantile{0}, Quantile{1}, TrimmedMean{0},
                                TrimmedMean{0.49 / static_cast<double>(window)}, RankMean{0, 0},
                                RankMean{last, last}, RankMean{0, last}})};
    });
  });
}

TEST_CASE("weighing short signals agrees with the reference") {
  on_each_target([](const Target& target) {
    const auto draw = [](Random& random) {
      const std::int64_t window = random.between(1, random.one_of({10, 100, 5000}));
      return FilterOptions{.window = window, .statistic = draw_statistic(window, random)};
    };
    check_kernel(target.context, "general-weights", 120, draw, 150);
  });
}
