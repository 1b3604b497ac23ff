#include "runtime/programs/program.hpp"

#include "runtime/cuda/ptx.hpp"
#include "runtime/files.hpp"
#include "runtime/programs/compiler.hpp"
#include "runtime/programs/program_state.hpp"
#include "runtime/programs/sources.hpp"

namespace clsift::core {
namespace {

// Even the name of a network's file takes milliseconds to find.
constexpr double kSecondsToLoad = 5e-3;
constexpr double kSecondsToCompile = 3;
// A driver keeps about 1 MB of each for good.
constexpr std::int64_t kMostUnaskedPrograms = 128;

std::shared_ptr<ProgramState> state_for(const Device& device, const std::string& file,
                                        Defines defines, std::function<std::string()> generate) {
  if (device.vector_cpu) defines.set("NATIVE_VECTOR_BITS", 32 * device.vector_width);
  std::string text = device.has_compiler ? defines.text() : defines.general_text();
  if (device.cuda_ordinal) text += cuda::kPreamble;
  return std::make_shared<ProgramState>(file, std::move(text), defines.folded(),
                                        std::move(generate));
}

void define_sample_type(Defines& defines, const char* name, DType dtype) {
  if (is_float(dtype)) {
    defines.set(name, kernel_type(dtype));
  } else {
    defines.narrow(name, kernel_type(dtype), kernel_type(working_type(dtype)));
  }
}

}  // namespace

Defines& Defines::fold(const char* name, std::int64_t value) {
  narrow(name, value, concat("clsift_folded(", folded_.size(), ")"));
  folded_.push_back(static_cast<std::int32_t>(value));
  return *this;
}

std::string Defines::general_text() const {
  std::string text = text_;
  for (auto change = changes_.rbegin(); change != changes_.rend(); ++change)
    text.replace(change->begin, change->size, change->line);
  return text;
}

Defines type_defines(DType input) {
  Defines defines;
  define_sample_type(defines, "INPUT", input);
  defines.set("REAL_BITS", 8 * bytes_of(working_type(input)));
  return defines;
}

Defines type_defines(DType input, DType output) {
  Defines defines = type_defines(input);
  define_sample_type(defines, "OUTPUT", output);
  return defines;
}

Program::Program(const Runtime& runtime, const std::string& file, const Defines& defines,
                 std::function<std::string()> generate)
    : state_(runtime.intern_program(concat(file, "\n", defines.text()), [&] {
        return state_for(runtime.device(), file, defines, std::move(generate));
      })) {}

bool Program::repays_compiling(const Runtime& runtime, double seconds_saved) const {
  return state_->repays_compiling(runtime, seconds_saved);
}

Kernel Program::kernel(const std::string& name, std::int64_t group_size) const {
  return {state_, &state_->kernel_named(name), group_size};
}

KernelState& ProgramState::kernel_named(const std::string& name) {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = kernels_.try_emplace(name);
  if (is_new) entry->second.name = name;
  return entry->second;
}

std::string ProgramState::source() const {
  return expand_includes("defines", concat(defines_, "#include \"", file_, "\"\n"),
                         generate_ ? generate_() : "");
}

const cl::Program& ProgramState::built(const Runtime& runtime) {
  const std::lock_guard lock(build_mutex_);
  if (!is_built_) program_ = compile(runtime, file_, source());
  is_built_ = true;
  return program_;
}

const std::string& ProgramState::binary(const Runtime& runtime) {
  const std::lock_guard lock(build_mutex_);
  if (!is_built_) binary_ = compile_to_binary(runtime, file_, source());
  is_built_ = true;
  return binary_;
}

bool ProgramState::repays_compiling(const Runtime& runtime, double seconds_saved) {
  if (is_built_) return true;
  const std::lock_guard lock(mutex_);
  seconds_forgone_ += seconds_saved;
  if (is_granted_ || seconds_forgone_ < kSecondsToLoad) return is_granted_;
  bool is_on_disk = false;
  if (runtime.disk_cache().enabled()) {
    if (cache_file_.empty()) cache_file_ = cache_file_of(runtime, source());
    is_on_disk = file_exists(cache_file_);
  }
  if (!is_on_disk && seconds_forgone_ < kSecondsToCompile) return false;
  static std::atomic<std::int64_t> granted_in_process = 0;
  is_granted_ = granted_in_process++ < kMostUnaskedPrograms;
  return is_granted_;
}

}  // namespace clsift::core
