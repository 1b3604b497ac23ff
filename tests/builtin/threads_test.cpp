// Callers' threads, their stacks, and forks.
#include <doctest/doctest.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <clsift/clsift.hpp>
#include <latch>
#include <thread>

#include "runtime/arrays/workers.hpp"
#include "support/array.hpp"
#include "support/skip.hpp"
#include "support/targets.hpp"

namespace clsift::test {
namespace {

// Of calls that between them run each kernel with large arrays, end to end.
std::vector<double> results_on(const Context& context, std::int64_t length) {
  Random random(3);
  std::vector<double> signal(length), output(length), all;
  for (double& sample : signal) sample = random.unit();
  const auto keep = [&](const Report&) { all.insert(all.end(), output.begin(), output.end()); };
  for (const std::int64_t window : {5, 51, 601}) {
    for (const Statistic& statistic : {Statistic{Median{}}, {Quantile{0}}, {Mad{}}})
      keep(filter(context, view(signal), view(output), {window, statistic, -1, {}, true}));
  }
  const Extents image{length / 100, 100};
  for (const std::int64_t side : {7, 9})
    keep(filter2d(context, view(signal, image), view(output, image), {.window = {side, side}}));
  keep(sort(context, view(signal), view(output)));
  keep(stats(context, view(signal), view(output.data(), {}), {Mad{}}));
  keep(mark_outliers(context, view(signal), {.cleaned = view(output)}, {{.window = 21}, 1}));
  return all;
}

}  // namespace

TEST_CASE("callers on several threads share a context and its helpers" *
          doctest::test_suite("threads")) {
  constexpr std::int64_t kLength = 40'000;
  for (const Target& target : builtin_targets()) {
    const std::vector<double> expected = results_on(target.new_context({.threads = 1}), kLength);
    std::atomic<int> right = 0;
    std::vector<std::thread> callers(3);
    for (std::thread& caller : callers)
      caller =
          std::thread([&] { right += results_on(target.context, kLength) == expected ? 1 : 0; });
    for (std::thread& caller : callers) caller.join();
    CHECK(right == 3);
  }
}

TEST_CASE("a caller gets its work done while another holds all the helpers" *
          doctest::test_suite("threads")) {
  core::Workers workers(3);
  std::latch all_busy(3), other_is_done(1);
  std::thread holder([&] {
    workers.run(3, [&](std::int64_t) {
      all_busy.count_down();
      other_is_done.wait();
    });
  });
  all_busy.wait();
  std::atomic<std::int64_t> sum = 0;
  workers.run(10, [&](std::int64_t number) { sum += number; });
  other_is_done.count_down();
  holder.join();
  CHECK(sum == 45);
}

TEST_CASE("a call fits a stack of 128 KiB") {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  return report_skipped("a build without sanitizers, which make frames larger");
#endif
  constexpr std::int64_t kLength = 20'000;
  for (const Target& target : builtin_targets()) {
    std::vector<double> found;
    std::function<void()> body = [&] { found = results_on(target.context, kLength); };
    pthread_attr_t small;
    pthread_attr_init(&small);
    REQUIRE(pthread_attr_setstacksize(&small, 128 << 10) == 0);
    pthread_attr_setguardsize(&small, 1 << 20);
    const auto start = [](void* function) -> void* {
      (*static_cast<std::function<void()>*>(function))();
      return nullptr;
    };
    pthread_t thread{};
    REQUIRE(pthread_create(&thread, &small, start, &body) == 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&small);
    CHECK(found == results_on(target.context, kLength));
  }
}

TEST_CASE("a forked child goes on with its parent's context, and with a new one") {
  constexpr std::int64_t kLength = 40'000;
  if (builtin_targets().empty()) return;
  const ContextOptions options{.device = "cpu", .threads = 3};
  std::optional<Context> inherited(options);
  const std::vector<double> expected = results_on(*inherited, kLength);
  CHECK(!inherited->device().name.empty());  // This starts OpenCL.
  const pid_t child = fork();
  if (child == 0) {
    alarm(120);
    const bool is_right = results_on(*inherited, kLength) == expected &&
                          results_on(Context(options), kLength) == expected &&
                          inherited->device().name == "builtin";
    inherited.reset();
    _exit(is_right ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  CHECK(status == 0);
}

}  // namespace clsift::test
