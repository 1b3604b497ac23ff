#include "runtime/programs/disk_cache.hpp"

#include <algorithm>
#include <filesystem>
#include <vector>

#include "runtime/errors.hpp"
#include "runtime/files.hpp"
#include "runtime/system.hpp"

namespace clsift::core {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kExtension = ".clsift-program";

std::string first_line(std::string_view body) {
  return concat("clsift-program 1 ", body.size(), " ", checksum(body), "\n");
}

}  // namespace

std::string checksum(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;  // FNV-1a.
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  char digits[16];
  return {digits, std::to_chars(digits, digits + sizeof digits, hash, 16).ptr};
}

std::string DiskCache::path_of(const std::string& key) const {
  return concat(folder_, "/", checksum(key), kExtension);
}

std::optional<std::string> DiskCache::load(const std::string& key) const {
  if (!enabled()) return std::nullopt;
  const std::string path = path_of(key);
  const std::optional<std::string> file = read_file(path);
  if (!file) return std::nullopt;
  const std::string_view body = std::string_view(*file).substr(file->find('\n') + 1);
  if (!file->starts_with(first_line(body)) || !body.starts_with(key + '\0')) return std::nullopt;
  std::error_code ignored;
  fs::last_write_time(core::path_of(path), fs::file_time_type::clock::now(), ignored);
  return std::string(body.substr(key.size() + 1));
}

void DiskCache::store(const std::string& key, std::string_view binary) const {
  if (!enabled()) return;
  const std::string body = concat(key, '\0', binary);
  if (replace_file(path_of(key), first_line(body) + body)) evict_least_recently_used();
}

void DiskCache::evict_least_recently_used() const {
  struct Entry {
    fs::file_time_type used;
    std::uint64_t bytes;
    fs::path path;
  };
  std::vector<Entry> entries;
  std::error_code error;
  for (fs::directory_iterator file(core::path_of(folder_), error), end; !error && file != end;
       file.increment(error)) {
    // The folder may hold the user's own files. Drafts that a crash left behind count as ours.
    if (file->path().filename().string().find(kExtension) == std::string::npos) continue;
    std::error_code vanished;
    Entry entry{file->last_write_time(vanished), file->file_size(vanished), file->path()};
    if (!vanished) entries.push_back(std::move(entry));
  }
  std::sort(entries.begin(), entries.end(), [](auto& a, auto& b) { return a.used > b.used; });
  std::uint64_t total = 0;
  for (const Entry& entry : entries) {
    total += entry.bytes;
    if (total > capacity_) fs::remove(entry.path, error);
  }
}

}  // namespace clsift::core
