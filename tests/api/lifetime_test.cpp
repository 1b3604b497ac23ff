#include <doctest/doctest.h>

#include "api/trial.hpp"

#ifdef __APPLE__
#include <malloc/malloc.h>
#else
#include <malloc.h>
#endif

namespace clsift::test {
namespace {

// The least that malloc hands out is 32 bytes, so any leak in each cycle is over the allowance.
void check_memory_is_flat(const std::function<void(std::size_t)>& cycle) {
  constexpr std::size_t kWarmUp = 500;
  constexpr std::size_t kCycles = 10000;
#ifdef __APPLE__
  const auto allocated = [] { return mstats().bytes_used; };
#else
  const auto allocated = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
#endif
  for (std::size_t i = 0; i < kWarmUp; ++i) cycle(i);
  const std::size_t before = allocated();
  for (std::size_t i = 0; i < kCycles; ++i) cycle(i);
  CHECK(allocated() < before + 16 * kCycles);
}

}  // namespace

TEST_CASE("memory stays flat over 10,000 contexts") {
  // Round a queue, because a GPU's driver takes a good part of a second to make its own context.
  cl_command_queue queue = targets().front().context.queue();
  check_memory_is_flat([&](std::size_t) { const Context context(queue); });
}

TEST_CASE("memory stays flat over 10,000 plans, each launched") {
  std::vector<std::unique_ptr<Trial>> trials;
  for (const Job& job : jobs()) {
    trials.push_back(std::make_unique<Trial>(job, targets().front().context));
  }
  check_memory_is_flat([&](std::size_t i) {
    Trial& trial = *trials[i % trials.size()];
    cl_event done = nullptr;
    trial.launch.done = &done;
    trial.prepare_launch();
    detail::check(trial.enqueue());
    Event(done).wait();
  });
}

TEST_CASE("a plan outlives its context") {
  const Target& target = targets().front();
  Trial trial(jobs().front(), target.context);
  {
    const Context brief = target.new_context({.queue = target.context.queue()});
    trial.arguments.context = brief.get();
    trial.prepare_launch();
  }
  trial.check_launch();
}

}  // namespace clsift::test
