// A chain that runs each command at once, on the caller's thread and its helpers.
#pragma once

#include <memory>
#include <vector>

#include "runtime/builtin/shipped.hpp"
#include "runtime/launching/chain.hpp"

namespace clsift::core::builtin {

// A thread has a slot for each large array of a kernel, and then one for its `local` argument.
inline constexpr std::int64_t kArraySlots = 6;
inline constexpr std::int64_t kScratchSlotBytes = 512 << 10;

// The slots of each thread that works for a queue. Only the pages that kernels touch cost memory.
using Scratch = std::vector<std::shared_ptr<void>>;

inline std::byte* address_of(DeviceMem mem) {
  return static_cast<std::byte*>(mem.buffer) + mem.offset;
}

std::unique_ptr<core::Chain> make_chain(const Runtime& runtime, const InstructionSet& set,
                                        Scratch& scratch, core::Chain::Mode mode);

}  // namespace clsift::core::builtin
