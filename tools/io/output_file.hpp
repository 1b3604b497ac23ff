// A file that appears whole, or not at all.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "io/descriptor.hpp"
#include "io/memory.hpp"
#include "io/pending_removal.hpp"

namespace clsift::io {

// Writes to a hidden file beside `path`, which takes its place on commit. Until then any end of the
// program removes the hidden file, and leaves what was at `path`. A pipe or a device cannot be
// replaced, and is written directly.
class OutputFile {
 public:
  // Standard output.
  OutputFile();
  // A path that cannot be written is a wrong call, and is refused here.
  explicit OutputFile(const std::string& path);

  [[nodiscard]] bool is_terminal() const { return ::isatty(descriptor_.get()) != 0; }

  void write(std::string_view bytes);
  // In place of write: the whole file, zeroed, to be filled before the commit.
  Memory map(std::size_t bytes);
  void commit();

 private:
  void create_beside(const std::string& target);

  std::string name_;
  std::string target_;
  std::optional<PendingRemoval> hidden_;
  Descriptor descriptor_;
  Memory unwritten_;  // What `map` gave for a pipe or a device.
};

}  // namespace clsift::io
