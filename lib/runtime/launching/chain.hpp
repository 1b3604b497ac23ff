// Enqueues commands so that each runs after the one before, on any queue.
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

class Chain {
 public:
  enum class Mode {
    run,
    rehearse,  // Compiles each kernel and launches it with zeros; does nothing else.
    probe,     // Only finds out whether every kernel is compiled already.
  };

  struct Ordering {
    std::span<const cl_event> wait_list{};
    bool needs_events = false;  // For an out-of-order queue, or for release_event.
  };

  Chain(Runtime& runtime, cl_command_queue queue, Ordering ordering, Mode mode = Mode::run);
  ~Chain();
  Chain(const Chain&) = delete;
  Chain& operator=(const Chain&) = delete;

  // Launches `groups` work-groups, in one dimension; 0 is fine. An argument is a DeviceMem (null is
  // fine), Rows, LocalMemory, or a number or struct of exactly the kernel's type.
  template <class... Arguments>
  void launch(const Kernel& kernel, std::int64_t groups, const Arguments&... arguments) {
    launch_with(kernel, groups, std::array<Argument, sizeof...(Arguments)>{describe(arguments)...});
  }

  // Sets `count` values.
  template <class T>
  void fill(DeviceMem target, std::int64_t count, T value) {
    fill_with(target, count, &value, sizeof value);
  }

  void copy(DeviceMem source, DeviceMem target, std::int64_t bytes);

  // Outside Mode::run the buffers are null, so a launcher that picks kernels by its buffers, such
  // as by their alignment, must then launch each of them.
  [[nodiscard]] bool is_dry_run() const { return mode_ != Mode::run; }
  [[nodiscard]] bool all_compiled() const { return all_compiled_; }
  // The event that ends the chain so far. The caller releases it.
  cl_event release_event();

 private:
  struct Argument {
    enum class Kind { value, mem, rows, local } kind;
    const void* object;
    std::size_t size;
  };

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

  void launch_with(const Kernel& kernel, std::int64_t groups, std::span<const Argument> arguments);
  void fill_with(DeviceMem target, std::int64_t count, const void* value, std::size_t size);
  void set_arguments(KernelState& state, std::span<const Argument> arguments);
  template <class Enqueue>
  void append(const char* call, Enqueue enqueue);

  Runtime& runtime_;
  cl_command_queue queue_;
  Ordering ordering_;
  Mode mode_;
  bool all_compiled_ = true;
  cl_event last_ = nullptr;
  DeviceBuffer zeros_;
};

}  // namespace clsift::core
