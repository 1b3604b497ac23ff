#include "io/destination.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "io/errors.hpp"
#include "io/npy.hpp"
#include "io/number.hpp"

namespace clsift::io {

Destination::Format Destination::format_of(const std::string& path) {
  if (path == "-") return Format::npy;
  const std::string extension = lower_case(system::text_of(system::path_of(path).extension()));
  if (extension == ".npy") return Format::npy;
  if (extension == ".bin") return Format::raw;
  if (extension == ".csv") return Format::csv;
  if (extension == ".tsv") return Format::tsv;
  bad_input("-o is \"" + path +
            "\"; it must end in .npy, .csv, .tsv or .bin, or be - for .npy on standard output");
}

Destination::Destination(const std::optional<std::string>& path,
                         std::function<void(double)> on_progress)
    : format_(path ? format_of(*path) : Format::csv),
      file_(path && *path != "-" ? OutputFile(*path) : OutputFile()),
      on_progress_(std::move(on_progress)) {
  if (path == "-" && is_terminal())
    bad_input(
        "-o - writes binary .npy, but standard output is a terminal; pipe it on, or leave -o out "
        "for text");
}

View Destination::allocate(DType dtype, const Extents& shape) {
  const Layout layout(dtype, shape);
  dtype_ = dtype;
  shape_ = shape;
  if (is_text()) {
    result_ = io::allocate(layout.bytes());
  } else {
    const std::string header = format_ == Format::npy ? npy_header(layout) : "";
    const Memory whole = file_.map(header.size() + layout.bytes());
    std::copy(header.begin(), header.end(), whole.data());
    result_ = whole.from(header.size());
  }
  return {result_.data(), layout};
}

void Destination::commit(const std::vector<std::string>& column_names) {
  if (!is_text()) return file_.commit();
  const std::int64_t count = Layout(dtype_, shape_).size();
  const auto named = static_cast<std::int64_t>(column_names.size());
  const std::int64_t width = shape_.size() > 1             ? shape_.back()
                             : named > 0 && named == count ? count
                                                           : 1;
  commit_lines(named == width ? column_names : std::vector<std::string>{},
               width == 0 ? 0 : count / width, [&](TableWriter& table, std::int64_t line) {
                 for (std::int64_t column = 0; column < width; ++column) {
                   table.cell(dtype_, result_.data(), line * width + column);
                 }
               });
}

void Destination::commit_lines(const std::vector<std::string>& column_names, std::int64_t lines,
                               const std::function<void(TableWriter&, std::int64_t)>& write_cells) {
  const std::int64_t lines_a_report = lines / 100 + 1;
  TableWriter table(file_, format_ == Format::tsv ? '\t' : ',');
  table.header(column_names);
  for (std::int64_t line = 0; line < lines; ++line) {
    if (line % lines_a_report == 0) {
      on_progress_(static_cast<double>(line) / static_cast<double>(lines));
    }
    write_cells(table, line);
    table.end_line();
  }
  table.flush();
  file_.commit();
}

}  // namespace clsift::io
