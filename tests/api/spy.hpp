// Watches this thread's OpenCL calls while it lives, and makes chosen ones fail.
#pragma once

#include <clsift/clsift.h>

#include <map>
#include <string>
#include <vector>

namespace clsift::test {

struct Spy {
  struct Command {
    std::vector<cl_event> waits_for;
    cl_event event;
  };

  Spy();
  ~Spy();
  Spy(const Spy&) = delete;
  Spy& operator=(const Spy&) = delete;

  // Makes the call number `nth`, from 0, of an OpenCL function give `code`.
  void fail(const std::string& function, int nth, cl_int code);

  // Makes the command number `nth`, from 0, end in failure, which only its own event tells.
  void fail_command(int nth) { commands_before_failure_ = nth; }

  // Each kernel reports this limit on its work-groups, and keeps to it; 0 for the real one. It
  // starts after so many launches.
  std::size_t kernel_group_limit = 0;
  int launches_before_limit = 0;
  int refused_launches = 0;

  // If there are any, each platform lists one more device, first. It gives these answers, fails
  // where one is empty, and is otherwise like the real one.
  std::map<cl_device_info, std::string> odd_device;

  std::vector<std::pair<const char*, const char*>> host_memory_used;  // By CL_MEM_USE_HOST_PTR.
  std::size_t largest_buffer = 0;
  std::vector<std::string> calls;
  std::vector<Command> commands;  // Kernels, fills and copies.
  bool has_failed_a_call = false;

  // Notes a call, and gives its code if it must fail.
  cl_int admit(const char* function);
  // Notes a command of any kind.
  void enqueued(const cl_event* event);

  cl_event failed_event = nullptr;
  cl_device_id real_device = nullptr;

 private:
  int commands_before_failure_ = -1;
  std::string failing_function_;
  int calls_before_failure_ = 0;
  cl_int failure_ = CL_SUCCESS;
};

}  // namespace clsift::test
