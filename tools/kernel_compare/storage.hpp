// Memory that a device's kernels work in: an OpenCL buffer, or for the built-in device the host's.
#pragma once

#include <clsift/buffer.hpp>
#include <optional>
#include <span>

#include "io/memory.hpp"

namespace clsift::compare {

// Copies share it.
class Storage {
 public:
  Storage(const Context& context, std::size_t bytes);

  [[nodiscard]] std::size_t size() const { return bytes_; }
  // On the host it has no buffer, and its offset is the address.
  [[nodiscard]] Mem at(std::uint64_t offset) const;
  operator Mem() const { return at(0); }
  static std::uint8_t* address_of(Mem on_host);

  // Each is null for the other kind.
  [[nodiscard]] cl_mem buffer() const { return buffer_ ? buffer_->get() : nullptr; }
  [[nodiscard]] std::uint8_t* on_host() const;

  // From its start.
  void write(const void* source, std::size_t bytes) const;
  void read(void* target, std::size_t bytes) const;

 private:
  std::size_t bytes_;
  std::optional<Buffer> buffer_;
  std::shared_ptr<io::Memory> host_;
};

}  // namespace clsift::compare
