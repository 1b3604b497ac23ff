// Standard input, output and error, any of which the caller may have closed.
#pragma once

namespace clsift::io {

// Keeps files from taking the numbers of closed streams, and with them the program's messages. A
// closed input or output still fails when it is used; messages to a closed error stream are
// dropped.
void occupy_closed_streams();

// Throws if anything that was printed through stdio or std::cout could not be written.
void flush_standard_output();

}  // namespace clsift::io
