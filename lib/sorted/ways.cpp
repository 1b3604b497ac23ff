#include "sorted/ways.hpp"

namespace clsift::core::sorted {

Defines way_defines(const char* macro, DType input, std::int64_t lanes, std::int64_t group_size) {
  return type_defines(input).set(macro, 1).set("LANES", lanes).set("GROUP_SIZE", group_size);
}

std::string job_class(const Rows& rows) {
  return concat(ceil_power_of_two(rows.length), rows.count() < 64 ? "-few" : "-many",
                rows.interleaved() ? "-across" : "-along");
}

}  // namespace clsift::core::sorted
