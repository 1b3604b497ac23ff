// Enqueues commands so that each runs after the one before, on any device.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <type_traits>

#include "runtime/arrays/rows.hpp"
#include "runtime/device/memory.hpp"
#include "runtime/programs/program.hpp"

namespace clsift::core {

// A `local` pointer argument of this size.
struct LocalMemory {
  std::int64_t bytes;
};

// A kernel may run only smaller work-groups than its device does, as on Apple's and Arm's GPUs.
struct GroupTooLarge : Error {
  explicit GroupTooLarge(std::int64_t most)
      : Error(Status::driver_error, concat("a kernel runs work-groups of only ", most, " items")),
        most_items(most) {}

  std::int64_t most_items;
};

// Makes `call` again, as if the device had smaller work-groups, until all its kernels launch.
template <class Call>
auto with_fitting_groups(const Runtime& runtime, const Call& call) -> decltype(call(runtime)) {
  try {
    return call(runtime);
  } catch (const GroupTooLarge& refusal) {
    return with_fitting_groups(runtime.with_groups_of(refusal.most_items), call);
  }
}

struct LaunchArgument {
  enum class Kind { value, mem, rows, local } kind;
  const void* object;
  std::size_t size;
};

class Chain {
 public:
  enum class Mode {
    run,
    rehearse,  // Compiles each kernel and launches it with zeros; does nothing else.
  };

  explicit Chain(Mode mode) : mode_(mode) {}
  virtual ~Chain() = default;
  Chain(const Chain&) = delete;
  Chain& operator=(const Chain&) = delete;

  // Launches `groups` work-groups, in one dimension; 0 is fine. An argument is a DeviceMem (null is
  // fine), Rows, LocalMemory, or a number or struct of exactly the kernel's type.
  template <class... Arguments>
  void launch(const Kernel& kernel, std::int64_t groups, const Arguments&... arguments) {
    if (groups == 0) return;
    launch_with(kernel, groups, std::array<Argument, sizeof...(Arguments)>{describe(arguments)...});
  }

  // Sets `count` words.
  void fill(DeviceMem target, std::int64_t count, std::uint32_t value) {
    if (!is_rehearsal() && count > 0) fill_with(target, count, value);
  }

  // In a rehearsal the buffers are null, and a launcher must launch every kernel that it may need.
  [[nodiscard]] bool is_rehearsal() const { return mode_ == Mode::rehearse; }

 protected:
  using Argument = LaunchArgument;

  virtual void launch_with(const Kernel& kernel, std::int64_t groups,
                           std::span<const Argument> arguments) = 0;
  virtual void fill_with(DeviceMem target, std::int64_t count, std::uint32_t value) = 0;

 private:
  static Argument describe(const DeviceMem& mem) { return {Argument::Kind::mem, &mem, 0}; }
  static Argument describe(const Rows& rows) { return {Argument::Kind::rows, &rows, 0}; }
  static Argument describe(const LocalMemory& local) {
    return {Argument::Kind::local, nullptr, static_cast<std::size_t>(local.bytes)};
  }
  template <class T>
  static Argument describe(const T& value) {
    static_assert(std::is_trivially_copyable_v<T> && !std::is_same_v<T, bool>);
    return {Argument::Kind::value, &value, sizeof value};
  }

  Mode mode_;
};

}  // namespace clsift::core
