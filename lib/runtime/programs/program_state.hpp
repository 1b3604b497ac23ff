// What all users of one program, or of one kernel, share inside a runtime.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "runtime/builtin/shipped.hpp"
#include "runtime/errors.hpp"
#include "runtime/opencl/clhpp.hpp"
#include "runtime/runtime.hpp"

namespace clsift::core {

namespace cuda {
struct LoadedKernel;
}

class KernelState {
 public:
  std::string name;
  std::mutex mutex;  // Held from the first argument to the enqueue, since arguments are shared.
  cl::Kernel kernel;
  std::vector<std::string> values;  // The bytes that each argument was last set to.
  std::set<std::pair<std::int64_t, std::int64_t>> warm_shapes;  // Group size and groups.
  std::atomic<builtin::Entry> entry = nullptr;              // All that the built-in device uses,
  std::atomic<const cuda::LoadedKernel*> loaded = nullptr;  // and CUDA.
};

class ProgramState {
 public:
  ProgramState(std::string file, std::string defines, std::vector<std::int32_t> folded,
               std::function<std::string()> generate)
      : file_(std::move(file)),
        defines_(std::move(defines)),
        folded_(std::move(folded)),
        generate_(std::move(generate)) {}

  // It tells the program from all others.
  [[nodiscard]] std::string name() const { return concat(file_, "\n", defines_); }
  [[nodiscard]] std::string source() const;
  // See Defines::fold.
  [[nodiscard]] const std::vector<std::int32_t>& folded() const { return folded_; }

  KernelState& kernel_named(const std::string& name);
  // These compile, the first time. A runtime asks for only one of them.
  const cl::Program& built(const Runtime& runtime);
  const std::string& binary(const Runtime& runtime);
  [[nodiscard]] bool is_built() const { return is_built_; }
  bool repays_compiling(const Runtime& runtime, double seconds_saved);

 private:
  std::string file_;
  std::string defines_;
  std::vector<std::int32_t> folded_;
  std::function<std::string()> generate_;
  std::mutex mutex_;
  std::map<std::string, KernelState> kernels_;
  std::string cache_file_;  // Kept, since a network takes milliseconds to generate.
  double seconds_forgone_ = 0;
  bool is_granted_ = false;
  std::mutex build_mutex_;
  std::atomic<bool> is_built_ = false;
  cl::Program program_;
  std::string binary_;
};

}  // namespace clsift::core
