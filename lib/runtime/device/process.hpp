// A driver belongs to the process that started it.
#pragma once

namespace clsift::core {

// Call it before any use of a driver. Refuses a child that was forked after the first such use,
// where the driver would wait for ever for threads that only the parent has.
void require_own_process();
// Whether it would refuse.
bool has_parents_driver();

}  // namespace clsift::core
