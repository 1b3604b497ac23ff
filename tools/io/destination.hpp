// Where a result goes, and in which format.
#pragma once

#include <clsift/array.hpp>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "io/output_file.hpp"
#include "io/table_writer.hpp"

namespace clsift::io {

class Destination {
 public:
  // The format follows the extension; no path means CSV on standard output, and "-" .npy there.
  // `on_progress` hears how much of a text is written.
  explicit Destination(
      const std::optional<std::string>& path,
      std::function<void(double)> on_progress = [](double) {});

  [[nodiscard]] bool is_text() const { return format_ == Format::csv || format_ == Format::tsv; }
  [[nodiscard]] bool is_terminal() const { return file_.is_terminal(); }

  // Room for the result, zeroed and dense in C order; for a binary format it is the file itself.
  View allocate(DType dtype, const Extents& shape);

  // Finishes the allocated result. As text, the last axis runs along a line, except that one
  // dimension runs down a column unless it has a name for each value.
  void commit(const std::vector<std::string>& column_names = {});

  // In place of allocate and commit, for text only: `write_cells` makes each line.
  void commit_lines(const std::vector<std::string>& column_names, std::int64_t lines,
                    const std::function<void(TableWriter&, std::int64_t line)>& write_cells);

 private:
  enum class Format { npy, raw, csv, tsv };
  static Format format_of(const std::string& path);

  Format format_;
  OutputFile file_;
  std::function<void(double)> on_progress_;
  Memory result_;
  DType dtype_{};
  Extents shape_;
};

}  // namespace clsift::io
