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
  Defines() { text_.reserve(kUsualBytes); }

  template <class Value>
  Defines& set(const char* name, const Value& value) {
    define(text_, name, value);
    return *this;
  }
  // The general form does without it.
  template <class Value>
  Defines& hint(const char* name, const Value& value) {
    const std::size_t begin = text_.size();
    set(name, value);
    changes_.push_back({begin, text_.size() - begin, {}});
    return *this;
  }
  // The general form has a value that suits every job.
  template <class Value, class General>
  Defines& narrow(const char* name, const Value& value, const General& general) {
    hint(name, value);
    define(changes_.back().line, name, general);
    return *this;
  }
  // The general form reads it at run time, so neither #if nor an array's size may use it.
  Defines& fold(const char* name, std::int64_t value);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] std::string general_text() const;
  [[nodiscard]] const std::vector<std::int32_t>& folded() const { return folded_; }

 private:
  static constexpr std::size_t kUsualBytes = 512;

  // What the general form has in place of a line of the text.
  struct Change {
    std::size_t begin;
    std::size_t size;
    std::string line;
  };

  template <class Value>
  static void define(std::string& text, const char* name, const Value& value) {
    if constexpr (std::is_same_v<Value, bool>) {
      define(text, name, value ? '1' : '0');
    } else {
      append(text, "#define ", name, ' ', value, '\n');
    }
  }

  std::string text_;
  std::vector<Change> changes_;
  std::vector<std::int32_t> folded_;
};

// The types of cl_kernels/common/keys.h, for an input whose role holds samples.
Defines type_defines(DType input);
// And OUTPUT, for an output whose role holds samples too.
Defines type_defines(DType input, DType output);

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
