// One OpenCL kernel that is not the library's: kernel-compare's own, or the user's.
#pragma once

#include <clsift/buffer.hpp>
#include <clsift/program.hpp>
#include <memory>
#include <optional>
#include <string>

namespace clsift::compare {

class Kernel {
 public:
  Kernel(const Context& context, const Program& program, const std::string& name);

  // Sets the first arguments, in order. A buffer is given as its cl_mem.
  template <class... Values>
  void set_arguments(const Values&... values) const {
    cl_uint index = 0;
    (set_argument(index++, &values, sizeof(Values)), ...);
  }
  void set_argument(cl_uint index, const void* value, std::size_t bytes) const;
  // The same, but says whether it has such an argument.
  [[nodiscard]] bool accepts(cl_uint index, const void* value, std::size_t bytes) const;

  [[nodiscard]] cl_uint argument_count() const;
  // Such as "float*"; empty if the driver doesn't tell.
  [[nodiscard]] std::string type_of(cl_uint index) const;
  // Nothing if the driver doesn't tell.
  [[nodiscard]] std::optional<bool> takes_buffer(cl_uint index) const;
  // The first length of its reqd_work_group_size, or 0.
  [[nodiscard]] std::size_t required_group_size() const;

  // Doesn't block. With a `group_size` of 0 the driver chooses.
  void enqueue(std::size_t work_items, std::size_t group_size = 0) const;

 private:
  Context context_;
  std::string name_;
  std::shared_ptr<std::remove_pointer_t<cl_kernel>> handle_;
};

}  // namespace clsift::compare
