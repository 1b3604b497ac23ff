// Tables whose separator, marks, header or missing values are stated.
#include "support/array.hpp"
#include "tables.hpp"

namespace clsift::test {
namespace {

TEST_CASE("tables: what is stated gives the same values in any notation") {
  Random random(2);
  for (int round = 0; round < 600; ++round) {
    io::TableFlags flags = {.separator = random.one_of({',', ';', '\t', ' ', '|'}),
                            .decimal = random.one_of({'.', ','}),
                            .thousands = random.one_of({'\0', '.', ',', ' ', '\''}),
                            .missing = {"none", "-999"},
                            .header = random.between(0, 3)};
    if (flags.thousands == flags.decimal) flags.thousands = 0;
    std::string text;
    const auto add = [&](const Names& cells) {
      for (const std::string& cell : cells) {
        const std::string quote = cell.find(flags.separator) == std::string::npos ? "" : "\"";
        text += quote + cell + quote + flags.separator;
      }
      text.back() = '\n';
    };
    for (int line = 1; line < *flags.header; ++line)
      text += random.one_of({"1,2;3 4\n", "\n", "# x\n"});
    if (*flags.header > 0) add({"7", "b"});
    if (random.chance(0.5)) add({"m", "kg"});
    const std::string group = flags.thousands != 0 ? std::string(1, flags.thousands) : "";
    add({"1" + group + "020", "-12" + group + "345" + group + "678" + flags.decimal + "5"});
    add({"none", std::string("-999") + flags.decimal + "00"});
    add({"950", std::string("0") + flags.decimal + "125"});
    reads(text, "float64 3x2: 1020 -12345678.5 nan nan 950 0.125",
          *flags.header > 0 ? Names{"7", "b"} : Names{}, {.table = flags});
  }
}

TEST_CASE("tables: a mark that is stated is never guessed") {
  reads("1,5\n2,5\n", "float64 2x1: 1.5 2.5", {}, {.table = {.decimal = ','}});
  reads("v, mV\n1,5\n", "float64 1x1: 1.5", {"v, mV"}, {.table = {.decimal = ','}});
  reads("a,b\n1,\"2,5\"\n", "float64 1x2: 1 2.5", {"a", "b"}, {.table = {.decimal = ','}});
  reads("a;b\n950;1.020\n2;3\n", "float64 2x2: 950 1.02 2 3", {"a", "b"},
        {.table = {.decimal = '.'}});
  reads("1,020\n12,34,567\n", "float64 2x1: 1020 1234567", {}, {.table = {.thousands = ','}});
  reads("1\u202f020,5;2\u00a0000\n", "float64 1x2: 1020.5 2000", {}, {.table = {.thousands = ' '}});
  reads("5\n6\n", "float64 2x1: 5 6", {}, {.table = {.separator = ';'}});
  reads("9.007.199.254.740.993\n", "int64 1x1: 9007199254740993", {},
        {.dtype = io::StoredType{DType::int64}, .table = {.thousands = '.'}});
  refused("1;2,5\n", "\"2,5\" is not a number", {.table = {.decimal = '.'}});
  refused("1;2.5\n", "\"2.5\" is not a number", {.table = {.decimal = ','}});
  for (const std::string cell : {"1.5", "1.2345", "0.123", "1234.567", ".123", "1..234", "1,234.5"})
    refused("1\n" + cell, "\"" + cell + "\" is not a number", {.table = {.thousands = '.'}});
}

TEST_CASE("tables: missing values") {
  reads("a,b\nnull,NULL\nNull,n/a\n#n/a,N/A\n#N/A,\u22121\n",
        "float64 4x2: nan nan nan nan nan nan nan -1", {"a", "b"});
  reads("Null,Alt\n1,2\n", "float64 1x2: 1 2", {"Null", "Alt"});
  reads("v\nERR\n1\n", "float64 2x1: nan 1", {"v"}, {.table = {.missing = {"ERR"}}});
  const io::ReadOptions any = {.table = {.any_missing = true}};
  reads("a,b\n1,x\n<2,3\n4,\n5\n", "float64 4x2: 1 nan nan 3 4 nan 5 nan", {"a", "b"}, any,
        "took 3 cells");
  reads("1\n", "float64 1x1: 1", {}, any);
  refused("1\n1e999\n", "\"1e999\" is not a number from", any);
}

TEST_CASE("tables: --header names the line") {
  const auto header = [](std::int64_t line, const Names& columns = {}) {
    return io::ReadOptions{.columns = columns, .table = {.header = line}};
  };
  reads(",0,1\n0,5,6\n", "float64 1x1: 6", {"1"}, header(1, {"1"}));
  reads("x\r\n\r\nt;v;note\r\ns;V\r\n\r\n1;2\r\n", "float64 1x2: 1 2", {"t", "v"}, header(3));
  reads("# t flux\n0 3\n", "float64 1x2: 0 3", {"t", "flux"}, header(1));
  reads("a,b\n1,2\n", "float64 1x2: 1 2", {}, header(0));
  reads("k,v\nunit,V\nx,NaN\ny,2\n", "float64 2x1: nan 2", {"v"}, header(1, {"v"}));
  reads("t,v\n2024-01-01,\n2024-01-02,2\n", "float64 2x1: nan 2", {"v"}, header(1, {"v"}));
  reads("k,v\nx,\ny,2\n", "float64 2x1: nan 2", {"v"}, header(1, {"v"}));
  reads("a,b\n1,\n2,\n", "float64 2x2: 1 nan 2 nan", {"a", "b"}, header(1));
  reads("[Data]\n1,2,3\n", "float64 1x3: 1 2 3", {}, header(1));
  refused("a\n1\n", "file ends before line 3", header(3));
  refused("a\n1\n", "no numbers below line 2", header(2));
  refused("\na\n1\n", "line 1 is empty", header(1));
  refused("a,b\n1,2\n", R"(named "a", "b")", header(1, {"c"}));
}

TEST_CASE("tables: --lines says where the data is") {
  const auto lines = [](std::optional<std::int64_t> first, std::optional<std::int64_t> last,
                        const Names& columns = {}) {
    return io::ReadOptions{.columns = columns, .table = {.first_line = first, .last_line = last}};
  };
  const std::string log = "Log 7\nt,v\n1,2\n3,4\n5,6\n7,8,9\n";
  reads(log, "float64 2x2: 1 2 3 4", {"t", "v"}, lines({}, 4));
  reads(log, "float64 2x2: 3 4 5 6", {"t", "v"}, lines(4, 5));
  reads(log, "float64 1x2: 1 2", {"t", "v"}, lines(2, 3));
  reads(log, "float64 2x1: 4 6", {"v"}, lines(4, 5, {"v"}));
  reads("9;9;9\n9;9;9\n9;9;9\n1,2\n", "float64 1x2: 1 2", {}, lines(4, 99));
  reads("v\nfurlongs\n1\n", "float64 1x1: 1", {"v"}, lines(3, {}, {"v"}));
  reads("0,1\n5.5,6.5\n", "float64 2x2: 0 1 5.5 6.5", {}, lines(1, {}));
  refused("a,b\nx,x\n1,2\n", "line 2", lines(2, {}));
  refused(log, "no numbers below line 8", lines(9, {}));
}

TEST_CASE("tables: a byte-order mark or --encoding gives the encoding") {
  using namespace std::string_literals;
  const Names celsius = {"°C"};
  reads("\xff\xfe\xb0\0C\0\n\0007\0"s, "float64 1x1: 7", celsius);
  reads("\xfe\xff\0\xb0\0C\0\n\0007"s, "float64 1x1: 7", celsius);
  reads("\xff\xfe\0\0007\0\0\0"s, "float64 1x1: 7");
  reads("\260C\n7\n", "float64 1x1: 7", celsius,
        {.columns = celsius, .table = {.encoding = "latin1"}});
  reads("7\0\n\0"s, "float64 1x1: 7", {}, {.table = {.encoding = "UTF-16LE"}});
  refused("\260C\n7\n", "--encoding", {.columns = celsius});
  refused("7\n", "--encoding is \"absent\"", {.table = {.encoding = "absent"}});
  refused(
      "\xff\xfe"
      "7\0\n\0008"s,
      "line 2: the bytes are not UTF-16LE");
  std::string late;
  for (int line = 0; line < 3000; ++line) late += "x,1\r\n";
  refused(late + "\0,2\r\n"s, "line 3001 has a NUL", {.columns = {"1"}});
}

TEST_CASE("tables: other comments") {
  reads("% x\n1 2 % y\n", "float64 1x2: 1 2", {}, {.table = {.comment = '%'}});
  reads("c,v\n#f00,2\n", "float64 1x1: 2", {"v"}, {.columns = {"v"}, .table = {.comment = 0}});
}

}  // namespace
}  // namespace clsift::test
