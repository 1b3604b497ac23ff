// Turns the cells of a table's rows into values, with one notation for the whole table.
#pragma once

#include <string>
#include <vector>

#include "io/table/form.hpp"

namespace clsift::io {

class Cells {
 public:
  Cells(const Source& source, const Form& form);

  // Reads the row's chosen cells. One that it lacks is missing.
  void append(const Line& row);
  // Refuses marks that could be read in two ways, and dates that would pass for values.
  Array finish();

  [[nodiscard]] std::int64_t rows() const { return rows_; }
  // For a line that may be no data: the --lines that leave it out.
  [[nodiscard]] std::string lines_without(const Line& line) const;

 private:
  struct Place {
    std::int64_t line{};  // 0 for none.
    std::string_view cell{};
  };
  struct Column {
    std::optional<std::string_view> unit{};  // That of its first number.
    Place grouped{};                         // Its first number such as 1.020.
    bool has_small_whole{};                  // One such as 980.
  };

  template <class T>
  T value_of(const Line& row, std::size_t index);
  void note_number(const Line& row, std::size_t index);
  void check_marks() const;
  void check_dates() const;
  [[nodiscard]] std::string hint_for_word(const Line& row, std::size_t column) const;
  [[noreturn]] void refuse(Place place, std::size_t column, const std::string& why,
                           const std::string& hint) const;

  const Source& source_;
  const Form& form_;
  const Sample& sample_ = form_.sample;
  TableFlags flags_;  // With the marks that the first lines settle.
  Notation notation_;
  DType dtype_;
  std::vector<Column> columns_;
  char decimal_mark_ = 0;  // The first that a number has.
  bool is_mark_settled_;
  std::string values_;
  std::string buffer_;
  Times times_;
  std::int64_t rows_ = 0;
  std::int64_t last_line_ = 0;
  std::int64_t forgiven_ = 0;  // The cells that --missing any took.
  Place first_forgiven_;
};

}  // namespace clsift::io
