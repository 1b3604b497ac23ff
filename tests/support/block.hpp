// The memory of an array or a workspace: between guard pages, and otherwise full of canaries.
#pragma once

#include <clsift/buffer.hpp>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "support/array.hpp"
#include "support/guarded_pages.hpp"

namespace clsift::test {

// Bytes from a block's origin, which may lie on either side of it.
struct ByteRange {
  std::int64_t begin = 0;
  std::int64_t end = 0;
};

class Block {
 public:
  // `used` mostly lies against the front or the back guard. The origin is aligned, and no more.
  Block(ByteRange used, std::int64_t alignment, Random& random);

  [[nodiscard]] std::byte* origin() const { return pages_.bytes().data() + origin_; }

  // Takes the present contents as those that must stay.
  void remember();
  // Exempts bytes from that, once they have been written.
  void accept(ByteRange written);
  // The first other byte that has changed.
  [[nodiscard]] std::optional<std::int64_t> first_change() const;
  void forbid_writes() const { pages_.forbid_writes(); }

  // Makes a buffer of the block, which on a CPU is this very memory.
  void to_device(const Context& context, bool is_written);
  [[nodiscard]] Mem on_device(std::int64_t offset) const;
  void from_device(const Context& context) const;

 private:
  GuardedPages pages_;
  std::int64_t origin_ = 0;
  std::vector<std::byte> remembered_;
  std::shared_ptr<std::remove_pointer_t<cl_mem>> buffer_;
};

}  // namespace clsift::test
