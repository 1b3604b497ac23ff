#include "runtime/cuda/chain.hpp"

#include <algorithm>

#include "runtime/cuda/module.hpp"
#include "runtime/launching/parameters.hpp"
#include "runtime/programs/program_state.hpp"

namespace clsift::core::cuda {

void Chain::launch_with(const Kernel& kernel, std::int64_t groups,
                        std::span<const Argument> arguments) {
  const LoadedKernel* loaded = kernel.state->loaded;
  if (loaded == nullptr) {
    const Module& module = load_module(context_, kernel.program->binary(runtime_));
    kernel.state->loaded = loaded = &module.at(kernel.state->name);
  }
  const Parameters parameters(arguments, 0);
  // The driver would read as many as the kernel has.
  if (!std::ranges::equal(parameters.sizes(), loaded->parameters))
    fail(Status::unsupported, "the PTX of ", kernel.state->name, " has unknown parameters");
  if (groups > INT32_MAX)
    fail(Status::unsupported, "the job has ", groups, " work-groups, more than CUDA launches");
  if (is_rehearsal()) return;
  driver().launch(loaded->function, groups, 1, 1, kernel.group_size, 1, 1, parameters.local_bytes(),
                  stream_, parameters.pointers(), nullptr);
}

void Chain::fill_with(DeviceMem target, std::int64_t count, std::uint32_t value) {
  driver().fill(address_of(target), value, count, stream_);
}

}  // namespace clsift::core::cuda
