// The device-side headers, for sorting inside the caller's own kernels.
#pragma once

#include <clsift/context.hpp>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace clsift {

/// A header that a kernel may include.
struct DeviceHeader {
  std::string_view name{};  ///< As an #include spells it, such as "clsift/group_sort.h".
  std::string_view text{};  ///< Its OpenCL C source.
};

/// All device-side headers.
inline std::vector<DeviceHeader> device_headers() {
  std::vector<DeviceHeader> headers;
  while (true) {
    const char* name = nullptr;
    const char* text = nullptr;
    detail::check(clsift_device_header(headers.size(), &name, &text));
    if (name == nullptr) return headers;
    headers.push_back({name, text});
  }
}

/// The caller's OpenCL C source, built for a context's device. Copies share it.
class Program {
 public:
  /// `source` may include the device-side headers. A failure carries the compiler's log.
  Program(const Context& context, const std::string& source, const std::string& options = {}) {
    cl_program program = nullptr;
    detail::check(clsift_build_program(context.get(), source.c_str(), options.c_str(), &program));
    handle_.reset(program, clReleaseProgram);
  }

  /// The OpenCL program, for clCreateKernel; lent, not retained.
  [[nodiscard]] cl_program get() const { return handle_.get(); }

 private:
  std::shared_ptr<std::remove_pointer_t<cl_program>> handle_;
};

}  // namespace clsift
