#include "support/guarded_pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace clsift::test {
namespace {

std::size_t page_bytes() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

// Several pages, since a stray step of a wide stride would jump over one.
std::size_t guard_bytes() { return 64 * page_bytes(); }

void allow(std::span<std::byte> pages, int access) {
  if (mprotect(pages.data(), pages.size(), access) != 0) {
    throw std::system_error(errno, std::generic_category(), "mprotect");
  }
}

}  // namespace

GuardedPages::GuardedPages(std::size_t least_bytes) {
  const std::size_t size = (least_bytes + page_bytes() - 1) / page_bytes() * page_bytes();
  void* all =
      mmap(nullptr, size + 2 * guard_bytes(), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (all == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "mmap");
  bytes_ = {static_cast<std::byte*>(all) + guard_bytes(), size};
  allow(bytes_, PROT_READ | PROT_WRITE);
}

GuardedPages::~GuardedPages() {
  munmap(bytes_.data() - guard_bytes(), bytes_.size() + 2 * guard_bytes());
}

void GuardedPages::forbid_writes() const { allow(bytes_, PROT_READ); }

}  // namespace clsift::test
