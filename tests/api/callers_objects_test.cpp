// Plans on the caller's queues, buffers and events.
#include <doctest/doctest.h>

#include <chrono>
#include <thread>

#include "api/callers_queue.hpp"
#include "api/spy.hpp"
#include "api/trial.hpp"

namespace clsift::test {
namespace {

using MemHandle = std::shared_ptr<_cl_mem>;

MemHandle make_buffer(cl_context context, cl_mem_flags flags) {
  return {clCreateBuffer(context, flags, 1 << 20, nullptr, nullptr), clReleaseMemObject};
}

template <class Query, class Handle>
cl_uint info(Query query, Handle handle, cl_uint property) {
  cl_uint value = 0;
  REQUIRE(query(handle, property, sizeof value, &value, nullptr) == CL_SUCCESS);
  return value;
}

// A driver lets go of a command's objects some time after the command has ended.
bool eventually(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 2000 && !condition(); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return condition();
}

void check_refused_unlaunched(const Trial& trial, const std::string& words) {
  const Spy spy;
  check_failed(trial.enqueue(), words);
  CHECK(spy.commands.empty());
}

// Tries each fault on one of a launch's places, and then puts it back.
void check_bad_places(Trial& trial, clsift_mem& place, const std::string& name, std::size_t bytes,
                      bool has_wide_elements, bool is_written, cl_context foreign_context) {
  INFO("place ", name);
  const clsift_mem good = place;
  const MemHandle foreign = make_buffer(foreign_context, CL_MEM_READ_WRITE);
  const MemHandle read_only = make_buffer(trial.context.opencl(), CL_MEM_READ_ONLY);
  const Buffer one_byte_short(trial.context, 16 + bytes - 1);
  const auto check_place = [&](clsift_mem bad, const std::string& words) {
    place = bad;
    check_refused_unlaunched(trial, name + words);
  };
  check_place({}, " has no buffer");
  check_place({foreign.get(), 0}, " is a buffer of another OpenCL context");
  check_place({one_byte_short.get(), 16}, "'s buffer is too small");
  check_place({good.buffer, std::uint64_t{1} << 63}, "'s buffer is too small");
  check_place({good.buffer, std::uint64_t{0} - 16}, "'s buffer is too small");
  if (has_wide_elements) check_place({good.buffer, good.offset - 1}, " has the offset");
  if (is_written) check_place({read_only.get(), 0}, "'s buffer is read-only");
  place = good;
}

}  // namespace

TEST_CASE("a launch waits for its wait list, without blocking, allocating or reading back") {
  on_each_job([](const Job& job, const Target& target) {
    for (const bool out_of_order : {false, true}) {
      CAPTURE(out_of_order);
      const Context& context = target.context;
      const QueueHandle queue = make_queue(context.opencl(), context.device().id, out_of_order);
      const QueueHandle other = make_queue(context.opencl(), context.device().id, false);
      Trial trial(job, context);
      trial.prepare_launch();

      // The input arrives by another queue, and only once the gate opens.
      const Buffer& input = trial.buffers[job.operands[0].use == Operand::Use::not_in_launch];
      std::vector<std::byte> contents(input.size());
      input.read(contents);
      input.write(std::vector<std::byte>(input.size()));
      const Event gate(clCreateUserEvent(context.opencl(), nullptr));
      std::vector<cl_event> waits{gate.get(), nullptr};
      REQUIRE(clEnqueueWriteBuffer(other.get(), input.get(), CL_FALSE, 0, contents.size(),
                                   contents.data(), 1, &waits[0], &waits[1]) == CL_SUCCESS);
      const Event written(waits[1]);

      cl_event done = nullptr;
      trial.launch.queue = queue.get();
      trial.launch.wait_count = waits.size();
      trial.launch.wait_list = waits.data();
      trial.launch.done = &done;
      {
        const Spy spy;
        CHECK(trial.enqueue() == CLSIFT_OK);
        CHECK(spy.calls.size() == spy.commands.size());
        for (const Spy::Command& command : spy.commands) {
          CHECK(command.waits_for == waits);
          waits = {command.event};
        }
        CHECK(done == waits[0]);
      }
      CHECK(info(clGetEventInfo, done, CL_EVENT_COMMAND_EXECUTION_STATUS) != CL_COMPLETE);

      trial.plan.reset();  // A launch in flight goes on.
      clSetUserEventStatus(gate.get(), CL_COMPLETE);
      clFlush(other.get());
      Event(done).wait();
      trial.check_download();
    }
  });
}

TEST_CASE("a launch keeps its order on an out-of-order queue when no event is asked for") {
  on_each_job([](const Job& job, const Target& target) {
    const QueueHandle queue = make_queue(target.context.opencl(), target.context.device().id, true);
    Trial trial(job, target.context);
    trial.prepare_launch();
    trial.launch.queue = queue.get();
    CHECK(trial.enqueue() == CLSIFT_OK);
    clFinish(queue.get());
    trial.check_download();
  });
}

TEST_CASE("in the caller's context, every reference count ends as it began") {
  on_each_target([](const Target& target) {
    const CallersQueue caller(target);
    const auto counts = [&] {
      return std::pair(info(clGetContextInfo, caller.context.get(), CL_CONTEXT_REFERENCE_COUNT),
                       info(clGetCommandQueueInfo, caller.queue.get(), CL_QUEUE_REFERENCE_COUNT));
    };
    const auto at_first = counts();
    {
      const Context context = target.new_context({.queue = caller.queue.get()});
      CHECK(context.opencl() == caller.context.get());
      CHECK(context.queue() == caller.queue.get());
      for (const Job& job : jobs()) {
        INFO("operation ", job.name);
        Trial trial(job, context);
        trial.check_call();
        trial.prepare_launch();
        const Event gate(clCreateUserEvent(context.opencl(), nullptr));
        cl_event wait = gate.get();
        trial.launch.wait_count = 1;
        trial.launch.wait_list = &wait;
        CHECK(trial.enqueue() == CLSIFT_OK);
        clSetUserEventStatus(wait, CL_COMPLETE);
        trial.check_download();
        CHECK(
            eventually([&] { return info(clGetEventInfo, wait, CL_EVENT_REFERENCE_COUNT) == 1; }));
        for (const Buffer& buffer : trial.buffers) {
          CHECK(eventually(
              [&] { return info(clGetMemObjectInfo, buffer.get(), CL_MEM_REFERENCE_COUNT) == 1; }));
        }
      }
    }
    CHECK(eventually([&] { return counts() == at_first; }));
  });
}

TEST_CASE("a bad buffer or queue is refused before anything is launched") {
  on_each_target([](const Target& target) {
    const CallersQueue foreign(target);
    for (const Job& job : jobs()) {
      INFO("operation ", job.name);
      Trial trial(job, target.context);
      trial.prepare_launch();
      std::vector<clsift_mem>& places = trial.arguments.places;
      for (std::size_t i = 0; i < job.operands.size(); ++i) {
        const Operand& operand = job.operands[i];
        if (operand.use == Operand::Use::not_in_launch) continue;
        check_bad_places(trial, places[i], operand.name, operand.array.layout().bytes(),
                         size_of(operand.array.layout().dtype()) > 1, !operand.expected.empty(),
                         foreign.context.get());
      }
      if (clsift_mem& workspace = trial.launch.workspace; workspace.buffer != nullptr) {
        check_bad_places(trial, workspace, "workspace", trial.workspace->size() - workspace.offset,
                         true, true, foreign.context.get());
      }

      trial.launch.queue = foreign.queue.get();
      check_refused_unlaunched(trial, "queue belongs to another OpenCL context");
      trial.launch.queue = nullptr;

      const Buffer shared(target.context, 4096);
      for (std::size_t i = 0; i < places.size(); ++i) places[i] = shared.at(8 * i).get();
      check_refused_unlaunched(trial, "overlap");
    }
  });
}

}  // namespace clsift::test
