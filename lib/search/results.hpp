// The results of detect and match on the host, where a line that is searched in several pieces
// gets its result bit by bit.
#pragma once

#include <clsift/output.hpp>
#include <cstdint>

#include "runtime/arrays/host_rows.hpp"

namespace clsift::core {

// Refuses an unknown one.
Output checked_output(clsift_output output);

// Such as "any".
const char* name_of(Output output);

// Gives each line the result of no hit.
void clear_results(Output output, const HostRows& results);

// Whether no later piece could change any of them.
bool all_settled(Output output, const HostRows& results);

// Adds the results of a piece whose first position is `origin`. Pieces must be added in order.
void add_results(Output output, const HostRows& piece, std::int64_t origin, const HostRows& total);

}  // namespace clsift::core
