#include "support/block.hpp"

#include <algorithm>
#include <cstring>

#include "support/text.hpp"

namespace clsift::test {
namespace {

// A GPU's buffer has no guards, so some blocks have canaries on both sides.
constexpr std::int64_t kMarginBytes = 512;

void check_opencl(cl_int code, const char* function) {
  if (code != CL_SUCCESS) throw Error(Status::driver_error, text_of(function, " gave ", code));
}

}  // namespace

Block::Block(ByteRange used, std::int64_t alignment, Random& random)
    : pages_(used.end - used.begin + 2 * kMarginBytes) {
  const std::span<std::byte> bytes = pages_.bytes();
  const std::int64_t at_front = (-used.begin + alignment - 1) / alignment;
  const std::int64_t at_back = (std::ssize(bytes) - used.end) / alignment;
  const std::int64_t inside = at_front + random.between(1, kMarginBytes / alignment);
  origin_ = alignment * random.one_of({at_front, at_back, inside});
  // If read as floating point, they are tiny, huge and NaN.
  std::memset(bytes.data(), random.one_of({0xA5, 0x7F, 0xFF}), bytes.size());
}

void Block::remember() { remembered_.assign(pages_.bytes().begin(), pages_.bytes().end()); }

void Block::accept(ByteRange written) {
  std::memcpy(remembered_.data() + origin_ + written.begin, origin() + written.begin,
              written.end - written.begin);
}

std::optional<std::int64_t> Block::first_change() const {
  const std::span<std::byte> bytes = pages_.bytes();
  if (std::memcmp(bytes.data(), remembered_.data(), bytes.size()) == 0) return std::nullopt;
  return std::ranges::mismatch(bytes, remembered_).in1 - bytes.begin() - origin_;
}

void Block::to_device(const Context& context, bool is_written) {
  // The driver's own word, since a CPU may pose as a GPU. Oclgrind claims to be both, and takes
  // host memory for uninitialised.
  cl_device_type type = 0;
  check_opencl(clGetDeviceInfo(context.device().id, CL_DEVICE_TYPE, sizeof type, &type, nullptr),
               "clGetDeviceInfo");
  const bool is_cpu = (type & (CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU)) == CL_DEVICE_TYPE_CPU;
  const cl_mem_flags flags = (is_cpu ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR) |
                             (is_written ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY);
  cl_int code = CL_SUCCESS;
  cl_mem buffer =
      clCreateBuffer(context.opencl(), flags, pages_.bytes().size(), pages_.bytes().data(), &code);
  check_opencl(code, "clCreateBuffer");
  buffer_.reset(buffer, clReleaseMemObject);
}

Mem Block::on_device(std::int64_t offset) const {
  return {buffer_.get(), static_cast<std::uint64_t>(origin_ + offset)};
}

// OpenCL allows reading a buffer into its own host memory, once no command uses it.
void Block::from_device(const Context& context) const {
  check_opencl(
      clEnqueueReadBuffer(context.queue(), buffer_.get(), CL_TRUE, 0, pages_.bytes().size(),
                          pages_.bytes().data(), 0, nullptr, nullptr),
      "clEnqueueReadBuffer");
}

}  // namespace clsift::test
