// Says what a test case could not check. The program lists it after its cases, and counts a case
// that then asserted nothing as skipped. Any other case that asserts nothing fails.
#pragma once

#include <set>
#include <string>

namespace clsift::test {

// `need` is what is missing here: "a GPU".
void report_skipped(const std::string& need);

// All that was reported since the last call.
std::set<std::string> take_unmet_needs();

}  // namespace clsift::test
