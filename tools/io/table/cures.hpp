// Looks for flags with which a refused table can be read.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/read.hpp"
#include "io/table/findings.hpp"

namespace clsift::io {

// Each is text such as "--decimal , --columns 1,2", and the whole file has been read with it, so
// it cannot lead to another refusal. There are two where the file could mean either.
std::vector<std::string> find_cures(std::string_view text, const ReadOptions& given,
                                    const TableFault& fault);

}  // namespace clsift::io
