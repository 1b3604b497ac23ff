// What the plans of all operations share.
#pragma once

#include <clsift/buffer.hpp>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace clsift {

/// Events that a launch waits for: `{first.get(), second.get()}`, a vector or a span. It doesn't
/// own the list, so make it in the call.
class WaitList {
 public:
  WaitList() = default;
  WaitList(std::initializer_list<cl_event> events) : events_(events.begin(), events.size()) {}
  template <class Range>
  WaitList(const Range& events) : events_(events) {}

  /// The events.
  [[nodiscard]] std::span<const cl_event> get() const { return events_; }

 private:
  std::span<const cl_event> events_;
};

/// One operation, compiled and warmed up for fixed layouts and options. It never changes, so any
/// number of threads may launch it at once, each launch with a workspace of its own.
class Plan {
 public:
  /// The scratch memory that a launch needs; may be 0.
  [[nodiscard]] std::uint64_t workspace_bytes() const {
    std::uint64_t bytes = 0;
    detail::check(clsift_plan_workspace_bytes(get(), &bytes));
    return bytes;
  }

  /// The name of the variant that the plan runs.
  [[nodiscard]] std::string_view variant() const {
    const char* name = nullptr;
    detail::check(clsift_plan_variant(get(), &name));
    return name;
  }

  /// The name of the kernel that the plan runs.
  [[nodiscard]] std::string_view kernel() const {
    const char* name = nullptr;
    detail::check(clsift_plan_kernel(get(), &name));
    return name;
  }

  /// The same for the C API.
  [[nodiscard]] const clsift_plan* get() const { return handle_.get(); }

 protected:
  Plan() = default;

  template <class Function, class... Arguments>
  void create(Function function, Arguments... arguments) {
    clsift_plan* handle = nullptr;
    detail::check(function(arguments..., &handle));
    handle_.reset(handle, clsift_plan_destroy);
  }

  template <class Function, class... Arguments>
  Event launch(Function function, cl_command_queue queue, Mem workspace, WaitList wait_list,
               Arguments... arguments) const {
    cl_event done = nullptr;
    auto where = detail::sized<clsift_launch>();
    where.queue = queue;
    where.workspace = workspace.get();
    where.wait_count = wait_list.get().size();
    where.wait_list = wait_list.get().data();
    where.done = &done;
    std::vector<Event> commands;
    where.on_command = keep_command;
    where.command_data = &commands;
    detail::check(function(get(), arguments..., &where));
    return {done, std::move(commands)};
  }

 private:
  static int keep_command(void* commands, cl_event event) noexcept {
    try {
      clRetainEvent(event);
      static_cast<std::vector<Event>*>(commands)->push_back(Event(event));
      return 0;
    } catch (...) {
      return 1;
    }
  }

  std::shared_ptr<clsift_plan> handle_;
};

}  // namespace clsift
