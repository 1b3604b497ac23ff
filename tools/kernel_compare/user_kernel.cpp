#include "kernel_compare/user_kernel.hpp"

#include <fmt/core.h>

#include "io/memory.hpp"
#include "runtime/arrays/dtypes.hpp"

namespace clsift::compare {
namespace {

// The input, the output, the rows, their length, and the two strides.
constexpr cl_uint kCommonArguments = 6;

}  // namespace

Launcher plan_user_kernel(const Bench& bench, const Workload& workload,
                          const std::string& operation, const std::string& path) {
  const Layout& input = workload.inputs[0].layout;
  const DType result = workload.outputs[0].dtype();
  const UserSignature signature = workload.user_signature();
  if (input.shape().size() > 2) {
    throw Error(Status::unsupported, "a kernel of your own takes one or two dimensions");
  }
  const bool needs_float64 = input.dtype() == DType::float64 || result == DType::float64;
  if (needs_float64 && !bench.device().has_float64) {
    throw Error(Status::unsupported, bench.device().name + " has no float64");
  }
  const RowIndex rows(input, workload.axis);
  const Program program(
      bench.context(), std::string(io::load_file(path).text()),
      fmt::format("-DINPUT={} -DOUTPUT={} -DLENGTH={} {}", core::kernel_type(input.dtype()),
                  core::kernel_type(result), rows.length, signature.defines));
  const Kernel kernel(bench.context(), program, operation);
  const std::size_t wanted = kCommonArguments + signature.scalars.size();
  if (kernel.argument_count() != wanted) {
    throw Error(Status::build_failed, fmt::format("the kernel {} has {} arguments; it needs {}",
                                                  operation, kernel.argument_count(), wanted));
  }
  for (cl_uint i = 0; i < signature.scalars.size(); ++i) {
    kernel.set_argument(kCommonArguments + i, &signature.scalars[i], size_of(input.dtype()));
  }
  const std::size_t group_size = kernel.required_group_size();
  const std::size_t items_a_row = group_size > 0                  ? group_size
                                  : signature.one_item_an_element ? rows.length
                                                                  : 1;
  const cl_long row_stride = rows.count > 1 ? rows.offset(1) : rows.length;
  return {.variant = path, .enqueue = [=](const Buffers& buffers) {
            kernel.set_arguments(buffers.inputs[0].get().buffer, buffers.outputs[0].get().buffer,
                                 cl_long{rows.count}, cl_long{rows.length}, row_stride,
                                 cl_long{rows.step});
            kernel.enqueue(rows.count * items_a_row, group_size);
          }};
}

}  // namespace clsift::compare
