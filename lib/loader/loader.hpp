// OpenCL's loader, opened at run time. Whatever links this in place of the loader starts where
// there is none, and then finds no platform.
#pragma once

namespace clsift::loader {

// The function of that name; null if there is no loader, or it is too old to have it.
void* find(const char* name);

}  // namespace clsift::loader
