#include "options/tables.hpp"

#include <fmt/format.h>

#include "options/values.hpp"

namespace clsift::options {
namespace {

// 0 if the flag is not given.
char mark(const Arguments& arguments, std::string_view flag, std::string_view allowed,
          std::string_view described) {
  if (!arguments.has(flag)) return 0;
  std::string text = arguments.text(flag);
  if (text == "tab" || text == "\\t") text = "\t";
  if (text == "space") text = " ";
  if (text.size() != 1 || allowed.find(text[0]) == allowed.npos) refuse(arguments, flag, described);
  return text[0];
}

void read_lines(const Arguments& arguments, io::TableFlags& flags) {
  const std::vector<std::string> ends = split(arguments.text("--lines"), ':');
  const auto line = [&](const std::string& end) {
    const auto number = to_number<std::int64_t>(end);
    if (ends.size() != 2 || (!end.empty() && (!number || *number < 1 || *number == kNoLimit)))
      refuse(arguments, "--lines", "A:B, A: or :B, with lines counted from 1");
    return number;
  };
  flags.first_line = line(ends.front());
  flags.last_line = line(ends.back());
  if (flags.first_line.value_or(1) > flags.last_line.value_or(kNoLimit))
    refuse(arguments, "--lines", "A:B with A at most B");
}

}  // namespace

std::vector<Flag> table_flags() {
  return {
      {"--separator", "C", "What is between a table's cells: a character, tab or space"},
      {"--decimal", "C", "A table's decimal mark: . or ,"},
      {"--thousands", "C", "Its mark of thousands: . , ' _ or space"},
      {"--missing", "WORD,...",
       "More words for a missing value; any: every cell that is no number"},
      {"--header", "N", "The line, from 1, that holds a table's names; 0 for none"},
      {"--comment", "C", "What starts a comment in a table: a character, or none; default #"},
      {"--lines", "A:B", "The lines that hold a table's data, from 1 and inclusive; A: and :B too"},
      {"--empty-rows", "RULE",
       "missing: an empty row in a table is a missing sample; skip: it is none"},
      {"--encoding", "E",
       "A table's encoding, such as latin1; default UTF-8 or its byte-order mark"},
  };
}

io::TableFlags read_table_flags(const Arguments& arguments) {
  // Those that are no part of a number, and no quote.
  const std::string signs = "!#$%&'()*,/:;<=>?@[\\]^_`{|}~";
  io::TableFlags flags = {
      mark(arguments, "--separator", signs + " \t", "tab, space, or one sign such as ; or |"),
      mark(arguments, "--decimal", ".,", "a point or a comma"),
      mark(arguments, "--thousands", ".,'_ ", "one of . , ' _ and space")};
  if (arguments.has("--comment")) {
    flags.comment = arguments.text("--comment") == "none"
                        ? '\0'
                        : mark(arguments, "--comment", signs, "none, or one sign such as % or !");
  } else if (flags.separator == '#') {
    flags.comment = '\0';
  }
  const auto require_distinct = [](char one, char other, std::string_view names) {
    if (one != 0 && one == other)
      wrong_call(fmt::format("{} are both '{}'; they must differ", names, one));
  };
  require_distinct(flags.decimal, flags.thousands, "--decimal and --thousands");
  require_distinct(flags.separator, flags.comment.value_or(0), "--separator and --comment");
  if (arguments.has("--missing")) flags.missing = split(arguments.text("--missing"), ',');
  flags.any_missing = std::erase(flags.missing, "any") > 0;
  if (arguments.has("--header")) flags.header = integer(arguments, "--header", 0, kNoLimit - 1);
  if (arguments.has("--lines")) read_lines(arguments, flags);
  if (arguments.has("--empty-rows"))
    flags.empty_rows =
        static_cast<io::EmptyRows>(choice(arguments, "--empty-rows", {"missing", "skip"}));
  flags.encoding = arguments.text_or("--encoding", "");
  return flags;
}

}  // namespace clsift::options
