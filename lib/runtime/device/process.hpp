// A driver belongs to the process that started it.
#pragma once

namespace clsift::core {

// Call it before any use of a driver. Refuses a child that was forked after the first call, where
// the driver would wait for ever for threads that only the parent has.
void require_own_process();
bool is_forked_child();

}  // namespace clsift::core
