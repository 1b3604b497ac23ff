// One pass over a table, with the flags as they are.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/read.hpp"
#include "io/table/findings.hpp"

namespace clsift::io {

struct Reading {
  Array table;
  std::vector<Doubt> doubts;
};

// Throws TableFault, and warns of nothing itself.
Reading read_table(std::string_view text, const std::string& name, const ReadOptions& options);

}  // namespace clsift::io
