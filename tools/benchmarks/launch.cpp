// The host's time to launch a plan, for each kernel that it runs, beside a bare
// clEnqueueNDRangeKernel: of the same kernels, and of one with just two arguments, since a driver
// may copy each argument. Prints lines of a label, a tab and seconds.
#include <dlfcn.h>

#include <algorithm>
#include <chrono>
#include <clsift/clsift.hpp>
#include <functional>
#include <iostream>
#include <vector>

namespace {

using Clock = std::chrono::steady_clock;

long kernels_enqueued = 0;
Clock::duration time_in_enqueue{};

void print_median(const std::string& label, std::vector<double> seconds) {
  std::sort(seconds.begin(), seconds.end());
  std::cout << label << '\t' << seconds[seconds.size() / 2] << '\n';
}

// Nothing runs while the launches are timed: the device would take the host's cores and locks.
void report(const clsift::Context& context, const std::string& label,
            const std::function<void()>& launch) {
  constexpr int kRounds = 101;
  constexpr int kLaunches = 50;
  std::vector<double> whole;
  std::vector<double> enqueue_alone;
  const auto per_kernel = [](std::chrono::duration<double> time) {
    return time.count() / static_cast<double>(kernels_enqueued);
  };
  for (int round = 0; round < kRounds; ++round) {
    const clsift::Event gate(clCreateUserEvent(context.opencl(), nullptr));
    cl_event closed = gate.get();
    clEnqueueBarrierWithWaitList(context.queue(), 1, &closed, nullptr);

    kernels_enqueued = 0;
    time_in_enqueue = {};
    const auto start = Clock::now();
    for (int i = 0; i < kLaunches; ++i) launch();
    whole.push_back(per_kernel(Clock::now() - start));
    enqueue_alone.push_back(per_kernel(time_in_enqueue));

    clSetUserEventStatus(closed, CL_COMPLETE);
    clFinish(context.queue());
  }
  print_median(label, whole);
  print_median(label + ", the enqueue alone", enqueue_alone);
}

void report_bare(const clsift::Context& context, cl_mem input, cl_mem output) {
  const clsift::Program program(
      context, "kernel void copy(global const float* in, global float* out) { *out = *in; }");
  cl_kernel kernel = clCreateKernel(program.get(), "copy", nullptr);
  clSetKernelArg(kernel, 0, sizeof(cl_mem), &input);
  clSetKernelArg(kernel, 1, sizeof(cl_mem), &output);
  const std::size_t items = 1;
  report(context, "two-argument kernel", [&] {
    clEnqueueNDRangeKernel(context.queue(), kernel, 1, nullptr, &items, &items, 0, nullptr,
                           nullptr);
  });
  clReleaseKernel(kernel);
}

// Through the C API, which like the bare launch can do without an event.
template <class Enqueue, class... Places>
void report_plan(const clsift::Context& context, const char* label, const clsift::Plan& plan,
                 Enqueue enqueue, Places... places) {
  const clsift::Buffer workspace(context, plan.workspace_bytes());
  clsift_launch launch{};
  launch.struct_size = sizeof launch;
  launch.workspace = workspace.at(0).get();
  report(context, label, [&] {
    if (enqueue(plan.get(), places..., &launch) == CLSIFT_OK) return;
    throw std::runtime_error(clsift_last_error());
  });
}

}  // namespace

// Stands in for the loader's function, to count and time the kernels of a plan.
extern "C" cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel,
                                         cl_uint dimensions, const size_t* offset,
                                         const size_t* global, const size_t* local,
                                         cl_uint wait_count, const cl_event* wait_list,
                                         cl_event* done) {
  static const auto real =
      reinterpret_cast<decltype(&clEnqueueNDRangeKernel)>(dlsym(RTLD_NEXT, __func__));
  ++kernels_enqueued;
  const auto start = Clock::now();
  const cl_int code =
      real(queue, kernel, dimensions, offset, global, local, wait_count, wait_list, done);
  time_in_enqueue += Clock::now() - start;
  return code;
}

int main() try {
  const clsift::Context context;
  const clsift::Layout rows(clsift::DType::float32, {16, 256});
  const clsift::Buffer input(context, rows.bytes());
  const clsift::Buffer output(context, rows.bytes());
  input.write(std::vector<float>(static_cast<std::size_t>(rows.size())));
  const clsift_mem in = input.at(0).get();
  const clsift_mem out = output.at(0).get();
  const clsift_mem none{};

  report_bare(context, input.get(), output.get());
  report_plan(context, "filter plan", clsift::FilterPlan(context, rows, {.window = 9}),
              clsift_filter_enqueue, in, out);
  report_plan(context, "sort plan", clsift::SortPlan(context, {.keys = rows, .sorted_keys = rows}),
              clsift_sort_enqueue, in, none, out, none, none);
  report_plan(context, "detect plan",
              clsift::DetectPlan(context, rows, {clsift::DType::uint8, {16}}, {.above = 1}),
              clsift_detect_enqueue, in, none, none, out, none);
  report_plan(context, "stats plan",
              clsift::StatsPlan(context, rows, {clsift::DType::float32, {16}}),
              clsift_stats_enqueue, in, out);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
