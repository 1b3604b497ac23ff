// Programs and kernels by name. They cost nothing until a kernel's first launch compiles them, and
// a runtime compiles each only once.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "runtime/arrays/dtypes.hpp"
#include "runtime/runtime.hpp"

namespace clsift::core {

class KernelState;

// The constants of a program. A device that has no compiler runs its general form, which the
// library ships, and which serves all values of those that are not plainly `set`.
class Defines {
 public:
  template <class Value>
  Defines& set(const char* name, const Value& value) {
    return narrow(name, value, value);
  }
  // The general form has a value that suits every job.
  template <class Value, class General>
  Defines& narrow(const char* name, const Value& value, const General& general) {
    define(general_text_, name, general);
    return hint(name, value);
  }
  // The general form does without it.
  template <class Value>
  Defines& hint(const char* name, const Value& value) {
    define(text_, name, value);
    return *this;
  }
  // The general form reads it at run time, so neither #if nor an array's size may use it.
  Defines& fold(const char* name, std::int64_t value) {
    narrow(name, value, concat("clsift_folded(", folded_.size(), ")"));
    folded_.push_back(static_cast<std::int32_t>(value));
    return *this;
  }

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const std::string& general_text() const { return general_text_; }
  [[nodiscard]] const std::vector<std::int32_t>& folded() const { return folded_; }

 private:
  template <class Value>
  static void define(std::string& text, const char* name, const Value& value) {
    if constexpr (std::is_same_v<Value, bool>) {
      define(text, name, value ? 1 : 0);
    } else {
      append(text, "#define ", name, ' ', value, '\n');
    }
  }

  std::string text_;
  std::string general_text_;
  std::vector<std::int32_t> folded_;
};

// The types of cl_kernels/common/keys.h, for an input whose role holds samples.
inline Defines type_defines(DType input) {
  Defines defines;
  defines.narrow("INPUT", kernel_type(input), kernel_type(working_type(input)))
      .set("REAL_BITS", 8 * bytes_of(working_type(input)));
  return defines;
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
