// Faults of the driver give a clear error, and leave the context usable.
#include <doctest/doctest.h>

#include <algorithm>
#include <clsift/filter.hpp>
#include <clsift/program.hpp>

#include "api/spy.hpp"
#include "api/trial.hpp"

namespace clsift::test {
namespace {

// Fails the first call of `function` that `attempt` makes, then the second, until none is left.
// Returns how many there were.
int fail_each_call(const char* function, const std::function<clsift_status()>& attempt) {
  INFO("failing ", std::string(function));
  for (int nth = 0;; ++nth) {
    CAPTURE(nth);
    Spy spy;
    spy.fail(function, nth, CL_MEM_OBJECT_ALLOCATION_FAILURE);
    const clsift_status status = attempt();
    if (!spy.has_failed_a_call) {
      CHECK(status == CLSIFT_OK);
      return nth;
    }
    check_failed(status, "out of memory", CLSIFT_OUT_OF_MEMORY);
  }
}

}  // namespace

// Some drivers allocate a buffer only when a command first uses it.
TEST_CASE("the device runs out of memory at any step of a call, a plan or a launch") {
  on_each_job([](const Job& job, const Target& target) {
    const ScopedMemoryLimit no_buffers_kept(target.context, 1 << 30);
    Trial trial(job, target.context);
    REQUIRE(trial.call() == CLSIFT_OK);
    for (const char* function : {"clCreateBuffer", "clEnqueueNDRangeKernel"}) {
      Trial fresh(job, target.context);
      CHECK(fail_each_call(function, [&] { return fresh.call(); }) > 0);
      CHECK(fresh.has_call_results());
    }
    for (const char* function : {"clEnqueueMapBuffer", "clEnqueueReadBuffer"}) {
      fail_each_call(function, [&] { return trial.call(); });
    }

    clsift_plan* plan = nullptr;
    CHECK(fail_each_call("clCreateBuffer", [&] { return job.plan(trial.arguments, &plan); }) > 0);
    trial.prepare_launch({plan, clsift_plan_destroy});
    CHECK(fail_each_call("clEnqueueNDRangeKernel", [&] { return trial.enqueue(); }) > 0);
    trial.check_download();
  });
}

TEST_CASE("any command of a call that fails after it was enqueued is an error") {
  on_each_job([](const Job& job, const Target& target) {
    const ScopedMemoryLimit no_buffers_kept(target.context, 1 << 30);
    Trial trial(job, target.context);
    for (int nth = 0;; ++nth) {
      CAPTURE(nth);
      Spy spy;
      spy.fail_command(nth);
      const clsift_status status = trial.call();
      if (!spy.has_failed_a_call) break;
      check_failed(status, "had been enqueued", CLSIFT_DRIVER_ERROR);
    }
    CHECK(trial.has_call_results());
  });
}

TEST_CASE("waiting for a launch, or for a buffer, finds any of its commands that failed") {
  on_each_target([](const Target& target) {
    const Context& context = target.context;
    const FilterPlan plan(context, Layout(DType::float32, {8}),
                          {.window = 5, .statistic = Mad{}, .nan = NanRule::omit});
    const Buffer input(context, 32);
    const Buffer output(context, 32);
    const Buffer workspace(context, plan.workspace_bytes());
    std::vector<float> values(8);
    // Clearing the gaps and the two kernels come between the two copies.
    for (int nth = 0; nth < 5; ++nth) {
      CAPTURE(nth);
      Spy spy;
      spy.fail_command(nth);
      const auto there_and_back = [&] {
        input.write(values);
        plan.enqueue(context.queue(), input, output, workspace).wait();
        output.read(values);
      };
      check_refused(there_and_back, "had been enqueued", Status::driver_error);
    }
  });
}

TEST_CASE("a launch tells of each command, and ends if the callback asks") {
  on_each_job([](const Job& job, const Target& target) {
    Trial trial(job, target.context);
    trial.prepare_launch();
    std::vector<cl_event> heard;
    trial.launch.command_data = &heard;
    trial.launch.on_command = [](void* events, cl_event event) {
      static_cast<std::vector<cl_event>*>(events)->push_back(event);
      return 0;
    };
    const Spy spy;
    CHECK(trial.enqueue() == CLSIFT_OK);
    CHECK(std::ranges::equal(heard, spy.commands, {}, {}, &Spy::Command::event));
    CHECK(std::ranges::count(heard, nullptr) == 0);
    trial.launch.on_command = [](void*, cl_event) { return 1; };
    check_failed(trial.enqueue(), "on_command", CLSIFT_CANCELLED);
    trial.download();
  });
}

TEST_CASE("a build that fails names the device, and is tried again by the next call") {
  const Context context = targets().front().new_context({.cache_dir = ""});
  Trial trial(jobs().front(), context);
  {
    Spy spy;
    spy.fail("clBuildProgram", 0, CL_BUILD_PROGRAM_FAILURE);
    check_failed(trial.call(), context.device().name, CLSIFT_BUILD_FAILED);
    CHECK(trial.nothing_written());
  }
  trial.check_call();
}

TEST_CASE("a mistake in the caller's kernel comes back with the compiler's log") {
  const Context& context = targets().front().context;
  check_refused([&] { const Program program(context, "kernel void k() { misspelt_name = 1; }"); },
                "misspelt_name", Status::build_failed);
  CHECK(Program(context, "kernel void k() {}").get() != nullptr);
}

TEST_CASE("a callback that cancels, at either stage, leaves the context usable") {
  std::optional<Stage> cancel_at;
  const Context context = targets().front().new_context(
      {.cache_dir = "", .progress = [&](Stage stage, double) { return stage != cancel_at; }});
  Trial trial(jobs().front(), context);
  for (const Stage stage : {Stage::compiling, Stage::running}) {
    cancel_at = stage;
    check_failed(trial.call(), "cancelled", CLSIFT_CANCELLED);
  }
  cancel_at.reset();
  trial.check_call();
}

}  // namespace clsift::test
