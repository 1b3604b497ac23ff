// Programs and kernels by name. They cost nothing until a kernel's first launch compiles them, and
// a runtime compiles each only once.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "runtime/arrays/dtypes.hpp"
#include "runtime/runtime.hpp"

namespace clsift::core {

class KernelState;

// The compile-time constants of a program.
class Defines {
 public:
  template <class Value>
  Defines& set(const char* name, const Value& value) {
    text_ += concat("#define ", name, " ", value, "\n");
    return *this;
  }
  Defines& set(const char* name, bool value) { return set(name, value ? 1 : 0); }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
};

// The types of cl_kernels/common/keys.h.
inline Defines type_defines(DType input) {
  return Defines()
      .set("INPUT", kernel_type(input))
      .set("REAL_BITS", 8 * bytes_of(working_type(input)));
}

// A Chain launches it. With every argument zero it must end at once, since that is how it is
// warmed up; its buffers then point to a few KiB of zeros.
struct Kernel {
  std::shared_ptr<ProgramState> program;
  KernelState* state = nullptr;
  std::int64_t group_size = 1;
};

class Program {
 public:
  // `file` is a path in cl_kernels. `generate` makes the text of "generated.h"; it must capture by
  // value, and depend on nothing but the defines.
  Program(const Runtime& runtime, const std::string& file, const Defines& defines,
          std::function<std::string()> generate = {});

  // Adds the seconds that it would save a call, and says whether the call should use it: once all
  // that it would have saved pays for loading it, or for compiling it.
  [[nodiscard]] bool repays_compiling(const Runtime& runtime, double seconds_saved) const;

  // Give a kernel of more than one work-item a matching reqd_work_group_size.
  [[nodiscard]] Kernel kernel(const std::string& name, std::int64_t group_size) const;

 private:
  std::shared_ptr<ProgramState> state_;
};

}  // namespace clsift::core
