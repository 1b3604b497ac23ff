// Memory between two pages that kill the process when they are touched.
#pragma once

#include <cstddef>
#include <span>

namespace clsift::test {

class GuardedPages {
 public:
  // Rounds up to whole pages.
  explicit GuardedPages(std::size_t least_bytes);
  ~GuardedPages();
  GuardedPages(const GuardedPages&) = delete;
  GuardedPages& operator=(const GuardedPages&) = delete;

  [[nodiscard]] std::span<std::byte> bytes() const { return bytes_; }
  void forbid_writes() const;

 private:
  std::span<std::byte> bytes_;
};

}  // namespace clsift::test
