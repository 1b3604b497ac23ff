#include "kernel_compare/kernel.hpp"

#include <array>

namespace clsift::compare {

using detail::check_opencl;

Kernel::Kernel(const Context& context, const Program& program, const std::string& name)
    : context_(context), name_(name) {
  cl_int code = CL_SUCCESS;
  cl_kernel kernel = clCreateKernel(program.get(), name.c_str(), &code);
  if (code == CL_INVALID_KERNEL_NAME) {
    throw Error(Status::build_failed, "the program has no kernel named " + name);
  }
  check_opencl(code, "making the kernel " + name);
  handle_.reset(kernel, clReleaseKernel);
}

void Kernel::set_argument(cl_uint index, const void* value, std::size_t bytes) const {
  check_opencl(clSetKernelArg(handle_.get(), index, bytes, value),
               "setting argument " + std::to_string(index) + " of the kernel " + name_);
}

bool Kernel::accepts(cl_uint index, const void* value, std::size_t bytes) const {
  return clSetKernelArg(handle_.get(), index, bytes, value) == CL_SUCCESS;
}

std::string Kernel::type_of(cl_uint index) const {
  std::array<char, 128> name{};
  clGetKernelArgInfo(handle_.get(), index, CL_KERNEL_ARG_TYPE_NAME, name.size() - 1, name.data(),
                     nullptr);
  return name.data();
}

std::optional<bool> Kernel::takes_buffer(cl_uint index) const {
  cl_kernel_arg_address_qualifier space = 0;
  if (clGetKernelArgInfo(handle_.get(), index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space,
                         &space, nullptr) != CL_SUCCESS)
    return std::nullopt;
  return space == CL_KERNEL_ARG_ADDRESS_GLOBAL || space == CL_KERNEL_ARG_ADDRESS_CONSTANT;
}

cl_uint Kernel::argument_count() const {
  cl_uint count = 0;
  check_opencl(clGetKernelInfo(handle_.get(), CL_KERNEL_NUM_ARGS, sizeof count, &count, nullptr),
               "describing the kernel " + name_);
  return count;
}

std::size_t Kernel::required_group_size() const {
  std::array<std::size_t, 3> size{};
  check_opencl(clGetKernelWorkGroupInfo(handle_.get(), context_.device().id,
                                        CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof size, size.data(),
                                        nullptr),
               "describing the kernel " + name_);
  return size[0];
}

void Kernel::enqueue(std::size_t work_items, std::size_t group_size) const {
  if (work_items == 0) return;
  check_opencl(clEnqueueNDRangeKernel(context_.queue(), handle_.get(), 1, nullptr, &work_items,
                                      group_size == 0 ? nullptr : &group_size, 0, nullptr, nullptr),
               "launching the kernel " + name_);
}

}  // namespace clsift::compare
