// Compiled programs on disk. No fault here is an error: at worst it costs a compile.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace clsift::core {

// Such as "0123456789abcdef".
std::string checksum(std::string_view bytes);

// A file holds a versioned first line with a checksum, the whole key, and the driver's binary.
class DiskCache {
 public:
  static constexpr std::uint64_t kDefaultCapacity = std::uint64_t{512} << 20;

  // An empty `folder` keeps nothing.
  explicit DiskCache(std::string folder, std::uint64_t capacity = kDefaultCapacity)
      : folder_(std::move(folder)), capacity_(capacity) {}

  [[nodiscard]] bool enabled() const { return !folder_.empty(); }
  [[nodiscard]] std::optional<std::string> load(const std::string& key) const;
  [[nodiscard]] std::string path_of(const std::string& key) const;
  void store(const std::string& key, std::string_view binary) const;

 private:
  void evict_least_recently_used() const;

  std::string folder_;
  std::uint64_t capacity_;
};

}  // namespace clsift::core
