#include "runtime/builtin/engine.hpp"

#include <algorithm>
#include <cstring>

#include "runtime/builtin/chain.hpp"
#include "runtime/device/emulation.hpp"
#include "runtime/environment.hpp"
#include "runtime/launching/queue.hpp"

namespace clsift::core::builtin {
namespace {

class Queue final : public core::Queue {
 public:
  explicit Queue(const InstructionSet& set) : set_(set) {}

  std::unique_ptr<Chain> chain(const Runtime& runtime, Chain::Mode mode) override {
    return make_chain(runtime, set_, scratch_, mode);
  }
  void write(DeviceMem target, const void* source, std::int64_t bytes) override {
    if (bytes > 0) std::memcpy(address_of(target), source, bytes);
  }
  void read(DeviceMem source, void* target, std::int64_t bytes) override {
    if (bytes > 0) std::memcpy(target, address_of(source), bytes);
  }
  void copy(DeviceMem source, DeviceMem target, std::int64_t bytes) override {
    write(target, address_of(source), bytes);
  }

 private:
  const InstructionSet& set_;
  Scratch scratch_;
};

class Engine final : public core::Engine {
 public:
  explicit Engine(const InstructionSet& set) : set_(set) {}

  DeviceBuffer allocate(std::int64_t bytes, const void* contents) override {
    const std::shared_ptr<void> memory = aligned_memory(bytes);
    if (contents != nullptr) std::memcpy(memory.get(), contents, bytes);
    return DeviceBuffer(memory);
  }
  DeviceBuffer borrow(std::byte* begin, std::byte* /*end*/, bool /*is_written*/) override {
    return DeviceBuffer({std::shared_ptr<void>(), begin});
  }
  std::unique_ptr<core::Queue> make_queue() override { return std::make_unique<Queue>(set_); }

 private:
  const InstructionSet& set_;
};

}  // namespace

std::optional<Device> describe(std::int64_t threads) {
  const std::string limits = environment("CLSIFT_EMULATE");
  const std::string_view wanted = emulated_instructions(limits);
  const auto set = std::ranges::find_if(kInstructionSets, [&](const InstructionSet& one) {
    return (wanted.empty() || one.name == wanted) && is_shipped(one);
  });
  if (set == kInstructionSets.end()) return std::nullopt;
  const std::int64_t memory = physical_memory();
  Device device{.name = kName,
                .platform = "clsift",
                .driver_version = std::string(set->name),
                .kind = CLSIFT_DEVICE_CPU,
                .vector_cpu = true,
                .shares_memory = true,
                .has_float64 = true,
                .has_compiler = false,
                .vector_width = set->vector_width,
                .compute_units = threads > 0 ? threads : default_threads(),
                .local_memory = kScratchSlotBytes,
                .memory = memory,
                .max_allocation = memory};
  emulate(device, limits);
  return device;
}

std::unique_ptr<core::Engine> make_engine(const Device& device) {
  return std::make_unique<Engine>(
      *std::ranges::find(kInstructionSets, device.driver_version, &InstructionSet::name));
}

}  // namespace clsift::core::builtin
