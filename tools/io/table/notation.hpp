// How a table writes its numbers and its missing values.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/number.hpp"
#include "io/table/flags.hpp"

namespace clsift::io {

class Notation {
 public:
  Notation() = default;
  // Unless the flags settle the decimal mark, it is a point, or with `may_have_commas` either.
  Notation(const TableFlags& flags, bool may_have_commas);

  [[nodiscard]] bool takes_either_mark() const { return decimal_ == kEither; }
  [[nodiscard]] bool has_commas() const { return decimal_ == ',' || thousands_ == ','; }
  // A number as C writes it then means what it does there.
  [[nodiscard]] bool takes_c_numbers() const {
    return decimal_ != ',' && thousands_ != '.' && missing_words_.empty();
  }
  [[nodiscard]] bool is_missing_word(std::string_view cell) const;

  // The cell as C writes a number, or empty for a missing value. Nothing if
  // a mark is out of place. The result may lie in `buffer`.
  std::optional<std::string_view> plain(std::string_view cell, std::string& buffer) const;

  // As parse_number.
  template <class T>
  [[nodiscard]] std::optional<T> number(std::string_view cell) const {
    std::string buffer;
    const auto text = plain(cell, buffer);
    return text ? parse_number<T>(*text, false) : std::nullopt;
  }

 private:
  static constexpr char kEither = 0;

  bool rewrite(std::string& text) const;

  char decimal_ = '.';
  char thousands_ = 0;
  std::vector<std::string> missing_words_;
  std::vector<double> missing_numbers_;  // So that -999 covers -999.00 too.
};

// The currency sign or % that a number is written with; or nothing.
std::string_view unit_of(std::string_view cell);

// The first point or comma; or 0.
char first_mark(std::string_view cell);

// The mark that would separate thousands in `cell`, as in 1.234,5 or 1'234; or 0.
char possible_thousands_mark(std::string_view cell);

// Beside decimal commas, the point of 1.234 may well separate thousands. `mark` starts as 0, and
// becomes the first that a cell has.
bool keeps_to_decimal_mark(std::string_view cell, char& mark);

}  // namespace clsift::io
