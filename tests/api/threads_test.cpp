// The suite "threads" also runs under ThreadSanitizer.
#include <doctest/doctest.h>

#include <thread>

#include "api/callers_queue.hpp"
#include "api/trial.hpp"

namespace clsift::test {
namespace {

constexpr std::size_t kThreads = 8;

void in_threads(const std::function<void(std::size_t)>& body) {
  std::vector<std::thread> threads;
  for (std::size_t thread = 0; thread < kThreads; ++thread) {
    threads.emplace_back([&, thread] { CHECK_NOTHROW(body(thread)); });
  }
  for (std::thread& thread : threads) thread.join();
}

void launch_and_check(Trial& trial, cl_command_queue queue) {
  cl_event done = nullptr;
  trial.launch.queue = queue;
  trial.launch.done = &done;
  detail::check(trial.enqueue());
  Event(done).wait();
  trial.check_download();
}

}  // namespace

TEST_SUITE_BEGIN("threads");

TEST_CASE("eight threads mix calls and plans of all operations, and compile, in one context") {
  on_each_target([](const Target& target) {
    const Context context = target.new_context();
    const std::vector<Job> all = jobs();
    in_threads([&](std::size_t thread) {
      for (std::size_t round = 0; round < 4 * all.size(); ++round) {
        Trial trial(all[(thread / 2 + round) % all.size()], context);
        trial.check_call();
        trial.prepare_launch();
        launch_and_check(trial, nullptr);
      }
    });
  });
}

TEST_CASE("eight threads launch one plan, each on its own queue and buffers") {
  on_each_job([](const Job& job, const Target& target) {
    const Context& context = target.context;
    Trial first(job, context);
    first.prepare_launch();
    in_threads([&](std::size_t thread) {
      const QueueHandle queue = make_queue(context.opencl(), context.device().id, thread % 2 == 0);
      for (int round = 0; round < 10; ++round) {
        Trial trial(job, context);
        trial.prepare_launch(first.plan);
        launch_and_check(trial, queue.get());
      }
    });
  });
}

TEST_CASE("each thread has its own last error") {
  in_threads([](std::size_t thread) {
    auto info = detail::sized<clsift_device_info>();
    for (int round = 0; round < 20; ++round) {
      check_failed(clsift_device_describe(1000 + thread, &info), std::to_string(1000 + thread));
    }
  });
}

TEST_SUITE_END();

}  // namespace clsift::test
