// Host memory for arrays of any size: mapped files, and scratch.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace clsift::io {

// Bytes that live as long as any copy or part of this does.
class Memory {
 public:
  Memory() = default;
  Memory(std::shared_ptr<char> data, std::size_t size) : data_(std::move(data)), size_(size) {}
  explicit Memory(std::string bytes);

  [[nodiscard]] char* data() const { return data_.get(); }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::string_view text() const { return {data(), size_}; }
  [[nodiscard]] Memory from(std::size_t offset) const {
    return {{data_, data() + offset}, size_ - offset};
  }
  template <class T>
  [[nodiscard]] T* as() const {
    return static_cast<T*>(static_cast<void*>(data()));
  }

 private:
  std::shared_ptr<char> data_;
  std::size_t size_ = 0;
};

// Maps a file, read-only, or reads a pipe to its end. "-" is standard input.
Memory load_file(const std::string& path);

// Makes an empty file `bytes` long and maps it for writing. The disk space is claimed at once, so a
// full disk is an exception here rather than a signal later. A nameless file, or a draft that is
// not kept, must stay open as long as the memory lives.
Memory map_for_writing(int descriptor, std::size_t bytes, const std::string& name);

// Zeroed memory whose pages cost nothing until they are written.
Memory reserve(std::size_t bytes);

// Zeroed memory that will all be written. Large amounts live in a nameless file in TMPDIR, so that
// they need not fit in RAM.
Memory allocate(std::size_t bytes);

}  // namespace clsift::io
