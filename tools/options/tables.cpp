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
  return flags;
}

}  // namespace clsift::options
