// A file that appears whole, or not at all.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "io/memory.hpp"
#include "io/system.hpp"

namespace clsift::io {

// A new name for a file that is not finished.
std::string hidden_name();

// Writes to a hidden file beside `path`, which takes its place on commit. Until then any end of the
// program removes the hidden file, and leaves what was at `path`. A pipe or a device cannot be
// replaced, and is written directly.
class OutputFile {
 public:
  // Standard output.
  OutputFile();
  // A path that cannot be written is a wrong call, and is refused here.
  explicit OutputFile(const std::string& path);

  [[nodiscard]] bool is_terminal() const { return system::is_terminal(descriptor_.get()); }
  // Whether any output of this program has been meant to take the place of that file.
  static bool will_replace(const std::string& path);

  void write(std::string_view bytes);
  // As it is, except to a terminal, which must not act on what a file held.
  void write_text(std::string_view text);
  // In place of write: the whole file, zeroed, to be filled before the commit.
  Memory map(std::size_t bytes);
  void commit();

 private:
  void create_beside(const std::filesystem::path& target);

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path hidden_;  // Empty for a pipe or a device.
  std::shared_ptr<void> remover_;
  Descriptor descriptor_;
  Memory unwritten_;  // What `map` gave for a pipe or a device.
};

}  // namespace clsift::io
