// A user of an installed clsift that also uses OpenCL-CLHPP, with other settings than the
// library's: a newer OpenCL version, and no exceptions.
#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <clsift/clsift.hpp>
#include <iostream>
#include <vector>

int main() {
  const clsift::Context context;
  const cl::CommandQueue queue(context.queue(), true);
  const std::vector<float> signal{2, 4, 100, 6, 8};
  std::vector<float> means(2);
  clsift::filter(
      clsift::Context(queue()), clsift::view(signal), clsift::view(means),
      {.window = 4, .statistic = clsift::TrimmedMean{0.25}, .edge = clsift::Edge::valid});
  std::cout << "C++ client: " << means[0] << ' ' << means[1] << '\n';
  return means == std::vector<float>{5, 7} ? 0 : 1;
}
