#include "io/table/table.hpp"

#include <fmt/format.h>

#include "io/errors.hpp"
#include "io/table/cures.hpp"
#include "io/table/lines.hpp"
#include "io/table/reader.hpp"

namespace clsift::io {
namespace {

std::optional<Array> try_quietly(std::string_view text, ReadOptions options) {
  options.on_cell = nullptr;
  try {
    return read_table(text, "", options).table;
  } catch (const TableFault&) {
    return std::nullopt;
  }
}

std::string warning_of(const Doubt& doubt, const std::string& name, const ReadOptions& options) {
  const bool goes_on = doubt.what.starts_with("is ") || doubt.what.starts_with("has ");
  const bool names_flags = !doubt.flags.empty() && !options.is_second_file;
  return fmt::format("{}{}{} {}{}", name,
                     doubt.line > 0 ? fmt::format(", line {}", doubt.line) : "", goes_on ? "" : ":",
                     doubt.what, names_flags ? "; " + doubt.flags : "");
}

// It may come from the same source as the input, or from clsift itself.
ReadOptions suited_to_second_file(std::string_view text, const std::string& name,
                                  ReadOptions options) {
  const TableFlags& flags = options.table;
  options.table = {flags.separator, flags.decimal, flags.thousands, flags.comment};
  if (options.table == TableFlags{}) return options;
  ReadOptions plain = options;
  plain.table = {};
  const auto with_flags = try_quietly(text, options), without = try_quietly(text, plain);
  if (!with_flags && without) return plain;
  if (with_flags && without && with_flags->memory.text() != without->memory.text())
    options.warn(name +
                 " is read with the separator and the marks of the input, which change its values");
  return options;
}

}  // namespace

Array parse_table(std::string_view text, const std::string& name, const ReadOptions& given) {
  text = without_byte_order_mark(text);
  if (given.dtype && given.dtype->is_half)
    bad_input(
        fmt::format("--dtype float16 is for a raw file, with --shape; {} is read as a text "
                    "table, which takes --dtype float32",
                    name));
  const ReadOptions options =
      given.is_second_file ? suited_to_second_file(text, name, given) : given;
  try {
    const Reading reading = read_table(text, name, options);
    for (const Doubt& doubt : reading.doubts) options.warn(warning_of(doubt, name, options));
    return reading.table;
  } catch (const TableFault& fault) {
    const auto cures =
        options.is_second_file ? std::vector<std::string>{} : find_cures(text, options, fault);
    const bool loses_cells = !cures.empty() && cures.front().starts_with("--missing");
    if (!cures.empty())
      bad_input(fmt::format("{}; {}the file can be read with {}", fault.what(),
                            loses_cells ? "if NaN may stand for such cells, " : "",
                            fmt::join(cures, " or with ")));
    bad_input(fault.what() + (fault.advice.empty() ? "" : "; " + fault.advice));
  }
}

}  // namespace clsift::io
