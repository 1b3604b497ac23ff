// The flags that every operation has.
#pragma once

#include <clsift/context.hpp>
#include <optional>
#include <vector>

#include "io/input.hpp"
#include "options/command_line.hpp"

namespace clsift::options {

std::vector<Flag> common_flags();

// --dtype, --shape, --offset, --columns, --time, and the flags of tables.
io::ReadOptions read_options(const Arguments& arguments);

// --device, --max-memory and --threads.
ContextOptions context_options(const Arguments& arguments);
// 0 if the flag is missing.
std::uint64_t threads(const Arguments& arguments);

// --axis, if given.
std::optional<int> axis(const Arguments& arguments);
// The --axes of stats and clip; else none.
std::vector<int> row_axes(const Arguments& arguments);

// The file IN, along its axes, with its times.
io::Signals read_input(const Arguments& arguments, const io::ReadOptions& options);

}  // namespace clsift::options
