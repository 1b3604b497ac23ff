// Watches a table's rows for signs that a guess changed a value, or that a row is no sample.
#pragma once

#include <vector>

#include "io/table/form.hpp"

namespace clsift::io {

class Suspicions {
 public:
  Suspicions(const TableForm& form, const ReadOptions& options);

  // `row` has been read, so it has all the columns.
  void see_row(const Line& row);
  void see_comment(const Line& comment);

  [[nodiscard]] std::vector<Doubt> doubts() const;

 private:
  struct Column {
    bool has_whole{};  // A number with no mark.
    Tally marked{};    // Numbers such as 1.020.
  };

  void see_marks(const Line& row);
  void see_label(const Line& row);
  void doubt_marks(std::vector<Doubt>& doubts) const;
  void doubt_dates(std::vector<Doubt>& doubts) const;

  const TableForm& form_;
  const ReadOptions& options_;
  bool has_labels_;  // The first column is not read.
  bool knows_decimal_mark_;
  std::vector<Column> columns_;
  std::int64_t rows_ = 0;
  std::int64_t last_line_ = 0;
  Tally unnumbered_;  // Rows whose label starts with no digit.
  Tally totals_;
  Tally commented_;
};

}  // namespace clsift::io
