// All kernels speak one vocabulary, so one kernel can build on the headers of two operations.
#include <doctest/doctest.h>

#include <array>
#include <clsift/buffer.hpp>
#include <clsift/program.hpp>
#include <memory>

#include "runtime/programs/sources.hpp"
#include "support/targets.hpp"

namespace clsift::test {
namespace {

// The samples are in order, and are read by the filter's rules; their median is taken by stats'.
constexpr const char* kSource = R"(
#define INPUT float
#define REAL_BITS 32
#define GROUP_SIZE 32
#define TILE_LOG2 9
#include "filter/general/means.h"
#include "stats/trimmed_sum.h"

kernel void median_of_window(global float* samples) {
  const Rows rows = {.count = 1, .length = 4, .step = 1};
  const Sliding sliding = {.edge = EDGE_NEAREST};
  const Statistic median = {.kind = QUANTILE, .proportion = 0x3FE0000000000000UL};
  const Ranks ranks = row_ranks(median, 6, 6);
  const KeyPair cuts = {key_of(padded_sample(samples, rows, sliding, ranks.low)),
                        key_of(padded_sample(samples, rows, sliding, ranks.high))};
  samples[0] = row_quantile(ranks, cuts);
}
)";

}  // namespace

TEST_CASE("a kernel can use the headers of both filter and stats") {
  on_each_target([](const Target& target) {
    const Context& context = target.context;
    const Program program(context, core::expand_includes("both.cl", kSource));
    const std::unique_ptr<_cl_kernel, decltype(&clReleaseKernel)> kernel(
        clCreateKernel(program.get(), "median_of_window", nullptr), clReleaseKernel);
    std::array<float, 4> samples{1, 2, 4, 9};
    const Buffer buffer(context, sizeof samples);
    buffer.write(std::span(samples));
    cl_mem argument = buffer.get();
    clSetKernelArg(kernel.get(), 0, sizeof(cl_mem), &argument);
    const std::size_t one = 1;
    REQUIRE(clEnqueueNDRangeKernel(context.queue(), kernel.get(), 1, nullptr, &one, &one, 0,
                                   nullptr, nullptr) == CL_SUCCESS);
    buffer.read(std::span(samples));
    CHECK(samples[0] == 6.5F);
  });
}

}  // namespace clsift::test
