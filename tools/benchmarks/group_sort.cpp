// A user's kernel that sorts 256 pairs in each 16 by 16 work-group: through clsift/group_sort.h,
// and by the bitonic sort of the textbooks. Checks both, and prints their median times in seconds.
#define CL_TARGET_OPENCL_VERSION 120
#include <algorithm>
#include <array>
#include <chrono>
#include <clsift/clsift.hpp>
#include <cstdio>
#include <numeric>
#include <random>
#include <stdexcept>
#include <vector>

namespace {

constexpr std::size_t kSide = 16;
constexpr std::size_t kPairs = kSide * kSide;
constexpr int kRepeats = 9;

constexpr const char* kSource = R"(
#include "clsift/group_sort.h"

#define PAIRS 256
#define KERNEL(name) \
  kernel void name(global const float* in_keys, global const uint* in_values, \
                   global float* out_keys, global uint* out_values)

uint item(void) { return get_local_id(1) * 16 + get_local_id(0); }
size_t place(void) { return get_group_id(0) * PAIRS + item(); }

KERNEL(header) {
  local float keys[PAIRS];
  local uint values[PAIRS];
  local ulong scratch[CLSIFT_GROUP_SORT_PAIRS_SCRATCH(float, uint, PAIRS)];
  keys[item()] = in_keys[place()];
  values[item()] = in_values[place()];
  CLSIFT_GROUP_SORT_PAIRS(float, uint, keys, values, PAIRS, CLSIFT_ASCENDING, scratch);
  out_keys[place()] = keys[item()];
  out_values[place()] = values[item()];
}

// Not stable, and with no place for NaN.
KERNEL(textbook) {
  local float keys[PAIRS];
  local uint values[PAIRS];
  const uint own = item();
  keys[own] = in_keys[place()];
  values[own] = in_values[place()];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint size = 2; size <= PAIRS; size *= 2) {
    for (uint distance = size / 2; distance > 0; distance /= 2) {
      const uint other = own ^ distance;
      if (other > own && (keys[own] > keys[other]) == ((own & size) == 0)) {
        const float key = keys[own];
        keys[own] = keys[other];
        keys[other] = key;
        const uint value = values[own];
        values[own] = values[other];
        values[other] = value;
      }
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  }
  out_keys[place()] = keys[own];
  out_values[place()] = values[own];
}
)";

void check(cl_int code) {
  if (code != CL_SUCCESS) throw std::runtime_error("OpenCL error " + std::to_string(code));
}

// Each value is its key's position, so that one look-up shows whether it moved with that key.
bool is_sorted_copy(const std::vector<float>& keys, const std::vector<float>& sorted,
                    const std::vector<cl_uint>& positions) {
  std::vector<bool> seen(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const std::size_t from = positions[i];
    if (from / kPairs != i / kPairs || seen[from] || keys[from] != sorted[i]) return false;
    if (i % kPairs != 0 && sorted[i] < sorted[i - 1]) return false;
    seen[from] = true;
  }
  return true;
}

double run_seconds(const clsift::Context& context, cl_kernel kernel, std::size_t count) {
  const std::array local{kSide, kSide};
  const std::array global{count / kSide, kSide};
  const auto start = std::chrono::steady_clock::now();
  check(clEnqueueNDRangeKernel(context.queue(), kernel, 2, nullptr, global.data(), local.data(), 0,
                               nullptr, nullptr));
  check(clFinish(context.queue()));
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void run() {
  const clsift::Context context;
  const std::size_t count = std::size_t{1}
                            << (context.device().kind == clsift::DeviceKind::gpu ? 26 : 20);
  std::vector<float> keys(count);
  std::vector<cl_uint> positions(count);
  std::minstd_rand random(static_cast<unsigned>(count));
  std::generate(keys.begin(), keys.end(),
                [&] { return std::uniform_real_distribution(-1.0F, 1.0F)(random); });
  std::iota(positions.begin(), positions.end(), 0);
  const auto buffer = [&] { return clsift::Buffer(context, count * sizeof(float)); };
  const std::array buffers{buffer(), buffer(), buffer(), buffer()};
  buffers[0].write(keys);
  buffers[1].write(positions);

  const clsift::Program program(context, kSource);
  std::printf("%zu pairs on %s\n", count, context.device().name.c_str());
  for (const char* name : {"header", "textbook"}) {
    cl_int code = CL_SUCCESS;
    const std::shared_ptr<_cl_kernel> kernel(clCreateKernel(program.get(), name, &code),
                                             clReleaseKernel);
    check(code);
    for (cl_uint i = 0; i < buffers.size(); ++i) {
      cl_mem memory = buffers[i].get();
      check(clSetKernelArg(kernel.get(), i, sizeof(cl_mem), &memory));
    }
    std::vector<float> sorted(count);
    buffers[2].write(sorted);
    run_seconds(context, kernel.get(), count);
    buffers[2].read(sorted);
    buffers[3].read(positions);
    if (!is_sorted_copy(keys, sorted, positions))
      throw std::runtime_error(std::string(name) + " sorted wrongly");

    std::array<double, kRepeats> seconds{};
    for (double& each : seconds) each = run_seconds(context, kernel.get(), count);
    std::sort(seconds.begin(), seconds.end());
    std::printf("%s\t%.6g\n", name, seconds[kRepeats / 2]);
  }
}

}  // namespace

int main() {
  try {
    run();
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "benchmark-group_sort: %s\n", error.what());
    return 1;
  }
}
