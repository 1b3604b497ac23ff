// Watches this thread's OpenCL calls while it lives, and makes chosen ones fail.
#pragma once

#include <clsift/clsift.h>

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

  std::vector<std::string> calls;
  std::vector<Command> commands;  // Kernels, fills and copies.
  bool has_failed_a_call = false;

  // Notes a call, and gives its code if it must fail.
  cl_int admit(const char* function);

 private:
  std::string failing_function_;
  int calls_before_failure_ = 0;
  cl_int failure_ = CL_SUCCESS;
};

}  // namespace clsift::test
