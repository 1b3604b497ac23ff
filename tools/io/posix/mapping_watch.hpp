// Knows which files are mapped where, to tell what went wrong with one.
#pragma once

#include <cstddef>
#include <string>

namespace clsift::io {

// Watches a mapping of the first `bytes` of an open file, for as long as it lives.
class MappingWatch {
 public:
  MappingWatch(const void* start, std::size_t bytes, int descriptor, const std::string& name);
  MappingWatch(const MappingWatch&) = delete;
  MappingWatch& operator=(const MappingWatch&) = delete;
  ~MappingWatch();

  // Why `address` could not be reached, or null if it is in no file. For a signal handler.
  static const char* explain(const void* address);

  // Throws if a file has been cut. What is cut from its last page reads as zeros, with no signal.
  static void check_all();

  struct Record;

 private:
  Record* record_;
};

}  // namespace clsift::io
