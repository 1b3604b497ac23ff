// What a signal does before it ends the program.
#pragma once

namespace clsift::io {

// From now on such a signal first removes the unfinished outputs. A fault in a mapped file is
// printed after `error_prefix`, which must outlive the program's work, and gives exit status 1.
void handle_fatal_signals(const char* error_prefix);

}  // namespace clsift::io
