// Windows cannot build guarded_pages.cpp, so there an array has only its canaries.
#ifdef _WIN32
#include "support/guarded_pages.hpp"

namespace clsift::test {

GuardedPages::GuardedPages(std::size_t least_bytes)
    : bytes_(new std::byte[least_bytes], least_bytes) {}

GuardedPages::~GuardedPages() { delete[] bytes_.data(); }

void GuardedPages::forbid_writes() const {}

}  // namespace clsift::test
#endif
