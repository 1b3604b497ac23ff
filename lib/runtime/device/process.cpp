#include "runtime/device/process.hpp"

#include <atomic>

#include "runtime/errors.hpp"
#include "runtime/system.hpp"

namespace clsift::core {
namespace {

std::atomic<std::int64_t> first_user = 0;

}  // namespace

bool has_parents_driver() { return first_user != 0 && first_user != process_id(); }

void require_own_process() {
  if (first_user == 0) first_user = process_id();
  if (!has_parents_driver()) return;
  fail(Status::unsupported,
       "this process was made by fork after its parent had started OpenCL, which does not work "
       "there. Name no device, or the device builtin; or start a new program: exec, or in Python's "
       "multiprocessing the start method \"spawn\"");
}

}  // namespace clsift::core
