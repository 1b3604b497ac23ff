#include "kernel_compare/user_kernel.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/memory.hpp"

namespace clsift::compare {
namespace {

using Kind = UserArgument::Kind;
using SubBuffer = std::shared_ptr<std::remove_pointer_t<cl_mem>>;

[[noreturn]] void refuse(const UserSignature& signature, const std::string& why,
                         Status status = Status::build_failed) {
  throw Error(status, fmt::format("{}; this job calls {}", why, signature.text()));
}

Kernel find_kernel(const Bench& bench, const Program& program, const UserSignature& signature) {
  try {
    return {bench.context(), program, signature.name};
  } catch (const Error& error) {
    if (error.status() != Status::build_failed) throw;
    refuse(signature, error.what(), signature.is_optional ? Status::unsupported : error.status());
  }
}

// Sets the scalars.
void check_arguments(const Kernel& kernel, const UserSignature& signature) {
  const std::size_t count = kernel.argument_count();
  if (count != signature.arguments.size())
    refuse(signature, fmt::format("the kernel {} has {} arguments; it needs {}", signature.name,
                                  count, signature.arguments.size()));
  for (cl_uint i = 0; i < count; ++i) {
    const UserArgument& argument = signature.arguments[i];
    const bool is_scalar = argument.kind == Kind::scalar;
    // A driver would take a long for a buffer's handle, and crash.
    if (kernel.takes_buffer(i).value_or(!is_scalar) == is_scalar ||
        (is_scalar && !kernel.accepts(i, &argument.value, argument.bytes)))
      refuse(signature, fmt::format("argument {} of the kernel {} is not {}", i + 1, signature.name,
                                    argument.declaration));
  }
}

// Another type of the same size, such as ulong for long, may well work. So it is no fault by
// itself.
std::string doubt_types(const Kernel& kernel, const UserSignature& signature) {
  for (cl_uint i = 0; i < signature.arguments.size(); ++i) {
    const std::string type = kernel.type_of(i);
    if (type.empty() || type == signature.type_of(i)) continue;
    return fmt::format("; its argument {} is {}, but this job calls {}", i + 1, type,
                       signature.text());
  }
  return "";
}

// A user's kernel takes no offsets. It reaches to the end of the buffer, so that every driver lets
// a stray write show there.
SubBuffer from_offset(const clsift_mem& place) {
  std::size_t bytes = 0;
  detail::check_opencl(clGetMemObjectInfo(place.buffer, CL_MEM_SIZE, sizeof bytes, &bytes, nullptr),
                       "describing a buffer");
  const cl_buffer_region region = {place.offset, bytes - place.offset};
  cl_int code = CL_SUCCESS;
  cl_mem part = clCreateSubBuffer(place.buffer, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION,
                                  &region, &code);
  detail::check_opencl(code, "making a sub-buffer");
  return {part, clReleaseMemObject};
}

// PoCL keeps the private arrays of a whole work-group on one stack, which its own choice of size
// can overflow. A GPU's driver is left to choose.
std::size_t free_group_size(const Bench& bench, std::size_t items) {
  if (bench.device().kind != DeviceKind::cpu) return 0;
  std::size_t size = std::min<std::size_t>(128, bench.most_group_size());
  while (items % size != 0) --size;
  return size;
}

}  // namespace

UserKernel::UserKernel(std::string path)
    : path_(std::move(path)), source_(io::load_file(path_).text()) {}

Launcher UserKernel::plan(const Bench& bench, const Workload& workload) {
  if (bench.is_builtin()) throw Error(Status::unsupported, "it needs an OpenCL device");
  const UserSignature signature = workload.user_signature();
  // With this job's macros, another operation's kernel would not even build.
  if (signature.is_optional && !mentions(signature.name))
    refuse(signature, "the file has no kernel named " + signature.name, Status::unsupported);
  const auto is_float64 = [](const Layout& layout) { return layout.dtype() == DType::float64; };
  if (!bench.device().has_float64 &&
      (std::ranges::any_of(workload.inputs, is_float64, &HostArray::layout) ||
       std::ranges::any_of(workload.outputs, is_float64)))
    throw Error(Status::unsupported, bench.device().name + " has no float64");
  const std::string options = "-cl-kernel-arg-info" + signature.defines;
  const Program& program =
      programs_.try_emplace(options, bench.context(), source_, options).first->second;
  const Kernel kernel = find_kernel(bench, program, signature);
  check_arguments(kernel, signature);
  const std::size_t required = kernel.required_group_size();
  const std::size_t items = signature.rows * (required > 0 ? required : signature.items_a_row);
  const std::size_t group_size = required > 0 ? required : free_group_size(bench, items);
  // They live until the next launch, which starts only once this one has ended.
  const auto parts = std::make_shared<std::vector<SubBuffer>>();
  return {.variant = path_,
          .enqueue =
              [=](const Buffers& buffers) {
                parts->clear();
                for (cl_uint i = 0; i < signature.arguments.size(); ++i) {
                  const UserArgument& argument = signature.arguments[i];
                  if (argument.kind == Kind::scalar) continue;
                  const auto& arrays =
                      argument.kind == Kind::input ? buffers.inputs : buffers.outputs;
                  const clsift_mem place = arrays[argument.value].get();
                  cl_mem buffer = place.offset == 0 ? place.buffer
                                                    : parts->emplace_back(from_offset(place)).get();
                  kernel.set_argument(i, &buffer, sizeof(cl_mem));
                }
                kernel.enqueue(items, group_size);
              },
          .doubt = doubt_types(kernel, signature)};
}

}  // namespace clsift::compare
