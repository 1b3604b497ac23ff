#include "support/skip.hpp"

#include <utility>

namespace clsift::test {
namespace {

std::set<std::string> unmet_needs;

}  // namespace

void report_skipped(const std::string& need) { unmet_needs.insert(need); }

std::set<std::string> take_unmet_needs() { return std::exchange(unmet_needs, {}); }

}  // namespace clsift::test
