#include "runtime/programs/program.hpp"

#include <filesystem>

#include "runtime/programs/compiler.hpp"
#include "runtime/programs/program_state.hpp"
#include "runtime/programs/sources.hpp"

namespace clsift::core {

Program::Program(const Runtime& runtime, const std::string& file, const Defines& defines,
                 std::function<std::string()> generate)
    : state_(runtime.intern_program(
          file + "\n" + defines.text(),
          std::make_shared<ProgramState>(file, defines.text(), std::move(generate)))) {}

bool Program::is_compiled(const Runtime& runtime) const { return state_->is_compiled(runtime); }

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

bool ProgramState::is_compiled(const Runtime& runtime) {
  if (is_built_ || !runtime.disk_cache().enabled()) return is_built_;
  const std::lock_guard lock(mutex_);
  if (cache_file_.empty()) cache_file_ = cache_file_of(runtime, source());
  std::error_code unreadable;
  return std::filesystem::exists(cache_file_, unreadable);
}

}  // namespace clsift::core
