#include "kernel_compare/storage.hpp"

#include <algorithm>
#include <bit>

namespace clsift::compare {

Storage::Storage(const Context& context, std::size_t bytes) : bytes_(bytes) {
  if (context.device().id != nullptr) {
    buffer_.emplace(context, bytes);
  } else {
    host_ = std::make_shared<io::Memory>(io::reserve(std::max<std::size_t>(bytes, 1)));
  }
}

Mem Storage::at(std::uint64_t offset) const {
  return {buffer(), reinterpret_cast<std::uintptr_t>(on_host()) + offset};
}

std::uint8_t* Storage::address_of(Mem on_host) {
  return std::bit_cast<std::uint8_t*>(static_cast<std::uintptr_t>(on_host.get().offset));
}

std::uint8_t* Storage::on_host() const {
  return host_ ? reinterpret_cast<std::uint8_t*>(host_->data()) : nullptr;
}

void Storage::write(const void* source, std::size_t bytes) const {
  const std::span all(static_cast<const std::uint8_t*>(source), bytes);
  if (buffer_) return buffer_->write(all);
  std::ranges::copy(all, on_host());
}

void Storage::read(void* target, std::size_t bytes) const {
  const std::span all(static_cast<std::uint8_t*>(target), bytes);
  if (buffer_) return buffer_->read(all);
  std::copy_n(on_host(), bytes, all.begin());
}

}  // namespace clsift::compare
