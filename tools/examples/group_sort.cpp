// A kernel of your own that calls the work-group sort: each 16 by 16 work-group sorts the pixels of
// its tile of an image, and reports where the brightest three are.
#include <clsift/clsift.hpp>
#include <cstdint>
#include <iostream>
#include <vector>

namespace {

constexpr const char* kSource = R"(
#include "clsift/group_sort.h"

kernel __attribute__((reqd_work_group_size(16, 16, 1)))
void brightest_three(global const float* image, global uint* places) {
  local float brightness[256];
  local uint place[256];
  local ulong scratch[CLSIFT_GROUP_SORT_PAIRS_SCRATCH(float, uint, 256)];

  const uint item = get_local_id(1) * 16 + get_local_id(0);
  const uint pixel = get_global_id(1) * get_global_size(0) + get_global_id(0);
  brightness[item] = image[pixel];
  place[item] = pixel;

  // Every work-item makes the call, although only three use the result.
  CLSIFT_GROUP_SORT_PAIRS(float, uint, brightness, place, 256, CLSIFT_DESCENDING, scratch);

  const uint tile = get_group_id(1) * get_num_groups(0) + get_group_id(0);
  if (item < 3) places[tile * 3 + item] = place[item];
}
)";

void check(cl_int code) {
  if (code != CL_SUCCESS) throw std::runtime_error("OpenCL error " + std::to_string(code));
}

}  // namespace

int main() try {
  constexpr std::size_t kSize[] = {32, 16};
  constexpr std::size_t kTile[] = {16, 16};
  std::vector<float> image(kSize[0] * kSize[1]);
  for (std::size_t pixel = 0; pixel < image.size(); ++pixel) {
    image[pixel] = static_cast<float>(pixel * 37 % 512);
  }
  std::vector<std::uint32_t> places(6);

  const clsift::Context context;
  const clsift::Program program(context, kSource);
  const clsift::Buffer input(context, image.size() * sizeof image[0]);
  const clsift::Buffer output(context, places.size() * sizeof places[0]);
  input.write(image);

  cl_int code = CL_SUCCESS;
  cl_kernel kernel = clCreateKernel(program.get(), "brightest_three", &code);
  check(code);
  const cl_mem arguments[] = {input.get(), output.get()};
  check(clSetKernelArg(kernel, 0, sizeof(cl_mem), &arguments[0]));
  check(clSetKernelArg(kernel, 1, sizeof(cl_mem), &arguments[1]));
  check(clEnqueueNDRangeKernel(context.queue(), kernel, 2, nullptr, kSize, kTile, 0, nullptr,
                               nullptr));
  output.read(places);
  clReleaseKernel(kernel);

  std::cout << "brightest pixels:";
  for (const std::uint32_t place : places) std::cout << ' ' << place;
  std::cout << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
