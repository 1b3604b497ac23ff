// The flags that say how a text table is written.
#pragma once

#include <vector>

#include "io/table/flags.hpp"
#include "options/command_line.hpp"

namespace clsift::options {

std::vector<Flag> table_flags();

io::TableFlags read_table_flags(const Arguments& arguments);

}  // namespace clsift::options
