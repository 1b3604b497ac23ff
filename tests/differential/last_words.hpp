// A line that is printed if the process dies. doctest's own notes belong to one thread, and a
// kernel dies in another.
#pragma once

#include <string>

namespace clsift::test {

// While it lives, a fatal signal or a sanitizer's finding prints the line that was set last.
class LastWords {
 public:
  LastWords();
  ~LastWords();
  LastWords(const LastWords&) = delete;
  LastWords& operator=(const LastWords&) = delete;

  static void set(const std::string& line);
};

}  // namespace clsift::test
