// Whole small files.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace clsift::core {

bool file_exists(const std::string& path);

// Nothing if it is not a regular file, or cannot be read.
std::optional<std::string> read_file(const std::string& path);

// Makes the folder, and writes through a rename, so that no reader sees half a file. On failure it
// returns false, and leaves an existing file as it was.
bool replace_file(const std::string& path, std::string_view contents);

}  // namespace clsift::core
