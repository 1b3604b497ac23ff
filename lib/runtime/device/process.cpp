#include "runtime/device/process.hpp"

#include "runtime/errors.hpp"
#include "runtime/system.hpp"

namespace clsift::core {

bool is_forked_child() {
  static const std::int64_t first_user = process_id();
  return process_id() != first_user;
}

void require_own_process() {
  if (!is_forked_child()) return;
  fail(Status::unsupported,
       "this process was made by fork after its parent had started OpenCL, which does not work "
       "there. Fork before the first call of clsift, or start a new program: exec, or in Python's "
       "multiprocessing the start method \"spawn\"");
}

}  // namespace clsift::core
