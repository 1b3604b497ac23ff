#include "runtime/device/memory.hpp"

#include "runtime/errors.hpp"
#include "runtime/runtime.hpp"

namespace clsift::core {
namespace {

std::shared_ptr<_cl_mem> make_buffer(const Runtime& runtime, cl_mem_flags flags, std::int64_t bytes,
                                     const void* host) {
  cl_int code = CL_SUCCESS;
  cl_mem buffer = clCreateBuffer(runtime.context(), flags, bytes, const_cast<void*>(host), &code);
  check_driver(code, "clCreateBuffer");
  return {buffer, clReleaseMemObject};
}

}  // namespace

DeviceBuffer::DeviceBuffer(const Runtime& runtime, std::int64_t bytes, const void* contents) {
  if (bytes == 0) return;
  const Device& device = runtime.device();
  if (bytes > device.max_allocation) {
    fail(Status::out_of_memory, "a buffer of ", bytes, " bytes is needed, but the device ",
         device.name, " allows at most ", device.max_allocation);
  }
  cl_mem_flags flags = CL_MEM_READ_WRITE | (contents != nullptr ? CL_MEM_COPY_HOST_PTR : 0);
  // Without this, PoCL allocates at the first use, and aborts the process if it cannot.
  if (device.kind == CLSIFT_DEVICE_CPU) flags |= CL_MEM_ALLOC_HOST_PTR;
  buffer_ = make_buffer(runtime, flags, bytes, contents);
}

DeviceBuffer Loans::borrow(const Runtime& runtime, std::byte* begin, std::byte* end,
                           bool is_written) {
  const std::lock_guard lock(mutex_);
  DeviceBuffer lent;
  for (const Loan& other : loans_) {
    if (end <= other.begin || other.end <= begin) continue;
    lent.buffer_ = other.buffer.lock();
    if (!lent.buffer_) continue;
    const bool is_same = begin == other.begin && end == other.end;
    return is_same && !is_written && !other.is_written ? lent : DeviceBuffer();
  }
  std::erase_if(loans_, [](const Loan& loan) { return loan.buffer.expired(); });
  const cl_mem_flags access = is_written ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY;
  lent.buffer_ = make_buffer(runtime, CL_MEM_USE_HOST_PTR | access, end - begin, begin);
  loans_.push_back({begin, end, is_written, lent.buffer_});
  return lent;
}

}  // namespace clsift::core
