#include "support/data.hpp"

#include <string_view>

namespace clsift::test {

bool has_real_data() { return !std::string_view(CLSIFT_DATA_DIR).empty(); }

std::string real_data(const std::string& file) { return CLSIFT_DATA_DIR "/" + file; }

}  // namespace clsift::test
