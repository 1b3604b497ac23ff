#include <doctest/doctest.h>

#include "support/array.hpp"
#include "tables.hpp"

namespace clsift::test {
namespace {

io::ReadOptions typed(DType dtype) { return {.dtype = io::StoredType{dtype}}; }

TEST_CASE("tables: any mix of the forms gives the same values") {
  Random random(1);
  for (int round = 0; round < 400; ++round) {
    const std::string separator = random.one_of({",", ", ", ";", "\t", " ", "   "});
    const std::string end = random.one_of({"\n", "\r\n", "\r"});
    const std::string quote = random.one_of({"", "\""});
    const std::string mark = separator == ";" && random.chance(0.5) ? "," : ".";
    const bool has_header = random.chance(0.5);
    std::string text = random.one_of({"", "\xef\xbb\xbf"});
    const auto add = [&](const std::string& first, const std::string& second) {
      if (random.chance(0.2)) text += random.one_of({"", "  ", "# 1,2;3 \"4"}) + end;
      text += quote + first + quote + separator + quote + second + quote + end;
    };
    if (random.chance(0.5)) {
      text += random.one_of({"Results; run 7; draft, 2, final", "Überblick", "\"Big\" day out"});
      text += has_header ? end : end + end;
    }
    if (has_header) add("left", "right");
    add("1" + mark + "5", "-2");
    add("+3", "4" + mark + "25e1");
    add("NA", "-inf");
    if (random.chance(0.3)) text.resize(text.size() - end.size());
    reads(text, "float64 3x2: 1.5 -2 3 42.5 nan -inf",
          has_header ? Names{"left", "right"} : Names{});
  }
}

TEST_CASE("tables: missing values and empty rows") {
  reads("1,,3\nNaN,NA,\n", "float64 2x3: 1 nan 3 nan nan nan");
  reads("1\t\t3\n\t5\t6\n", "float64 2x3: 1 nan 3 nan 5 6");
  reads("v\n\"\"\n2\n\"\"\n", "float64 3x1: nan 2 nan", {"v"});
  reads("\n1\n4\n\n", "float64 2x1: 1 4");
  reads("1,2\n\n3,4\n\n", "float64 2x2: 1 2 3 4");
  reads("1,2,3,\n", "float64 1x3: 1 2 3");
  reads("1,2,\n", "float64 1x1: nan", {}, {.columns = {"2"}});
  reads("a;b;\n1;2;\n3;4;\n", "float64 2x2: 1 2 3 4", {"a", "b"});
  reads("a,b\n1,2,\n3,4,\n", "float64 2x2: 1 2 3 4", {"a", "b"});
  reads("1,\n3,\n", "float64 2x1: 1 3");
  reads("a,b\n1,\n3,\n", "float64 2x2: 1 nan 3 nan", {"a", "b"});
}

TEST_CASE("tables: titles, headers and comments") {
  reads("Rate,1000\n2024\nt,v\n1,2\n3,4\n", "float64 2x2: 1 2 3 4", {"t", "v"});
  reads("Title,,\n,,\na,b,c\n1,2,3\n", "float64 1x3: 1 2 3", {"a", "b", "c"});
  reads("Run 5\nflux (e/s)\n1\n2\n", "float64 2x1: 1 2", {"flux (e/s)"});
  reads("value, mV\n1\n2\n", "float64 2x1: 1 2", {"value, mV"});
  reads(",EU,NA\n0,1,2\n", "float64 1x3: 0 1 2", {"", "EU", "NA"});
  reads("\"a,\"\"b\"\"\",\"c\nd\"\n1,2\n", "float64 1x2: 1 2", {"a,\"b\"", "c\nd"});
  reads("1,2 # one, two\n3,4\n", "float64 2x2: 1 2 3 4");
  reads("1 2 # one\n3\t4\n", "float64 2x2: 1 2 3 4");
  reads("value;\n1,5;\n2,5;\n", "float64 2x1: 1.5 2.5", {"value"});
}

TEST_CASE("tables: --columns, with anything in the others") {
  const std::string log =
      "time,a,note,b\n2024-01-01 10:00,1,\"x,\ny\",2\n2024-01-01 10:01,3,item #4; 5\" long,4\n";
  reads(log, "float64 2x2: 2 1 4 3", {"b", "a"}, {.columns = {"b", "a"}});
  reads(log, "float64 2x2: 1 2 3 4", {"a", "b"}, {.columns = {"1", "b"}});
  reads(log, "float64 2x1: 2 4", {"b"}, {.columns = {"3"}});
  reads("x,\ny,2\nx,3\n", "float64 3x1: nan 2 3", {}, {.columns = {"1"}});
  reads("name,2020\nx,5\n", "float64 1x1: 5", {"2020"}, {.columns = {"2020"}});
  reads("1,2\n", "float64 1x2: 1 2", {}, {.columns = {"a"}, .columns_optional = true});
  refused(log, R"(file, line 2, column 1 ("time"): "2024-01-01 10:00" is not a number)");
  refused(log, "--columns picks");
  refused(log, R"(--columns has "c", but the columns of file are 0 to 3, named "time", "a")",
          {.columns = {"a", "c"}});
  refused("1,2\n", R"(--columns has "2")", {.columns = {"2"}});
  refused("x,1\ny,2\nz,3\n", R"(--columns has "2")", {.columns = {"2"}});
  refused(log + "z,z,z,z\n", "line 5, column 2", {.columns = {"a"}});
}

TEST_CASE("tables: the first of equal names is chosen, and few names are listed") {
  reads("a,a\n1,2\n", "float64 1x1: 1", {"a"}, {.columns = {"a"}});
  std::string names = "c";
  std::string values = "\n0";
  for (int column = 1; column < 103; ++column) {
    names += ",c" + std::to_string(column);
    values += ",0";
  }
  refused(names + values, R"("c99" and 3 more)", {.columns = {"absent"}});
}

TEST_CASE("tables: a bad cell is an error wherever it is") {
  refused("1,2\n3,x\n", R"(file, line 2, column 2: "x" is not a number)");
  refused("1,x\n3,4\n", R"(line 1, column 2: "x")");
  refused("a,b\n1,x\n3,4\n", R"(line 2, column 2 ("b"): "x")");
  refused("1.2.3\n4\n", R"(line 1, column 1: "1.2.3")");
  refused("v\nNone\n4\n", R"("None")");
  refused("v\n#DIV/0!\n4\n", R"("#DIV/0!")");
  refused("1,2\n#REF!,4\n", R"(line 2, column 1: "#REF!")");
  refused("1\n1.#INF\n", R"("1.#INF")");
  refused("1\n0x10\n", R"("0x10")");
  refused("1\n1e999\n", R"("1e999")");
  refused("1,2\n\"3,4\n", "line 2");
  refused("1,2,3\n4,5\n", "line 2 has 2 cells, but the table has 3 columns");
  refused("1,2\n3,4,5\n6,7,8\n", "line 1");
  refused("1,5;2\n1.234;3\n", "line 2, column 1: \"1.234\" has another decimal mark");
  refused("1\n\x1b[2J\n", R"("\x1b[2J")");
  refused("just some words\n", "line 1");
  refused("", "empty");
  refused("# only a comment\n\n", "empty");
}

TEST_CASE("tables: types are read exactly") {
  reads("9007199254740993 -9223372036854775808", "int64 1x2: 9007199254740993 -9223372036854775808",
        {}, typed(DType::int64));
  reads("18446744073709551615", "uint64 1x1: 18446744073709551615", {}, typed(DType::uint64));
  reads("05,5.0,1e2,-0", "uint8 1x4: 5 5 100 0", {}, typed(DType::uint8));
  reads("0.1 1e-45 1e-60 3e38", "float32 1x4: 0.1 1e-45 0 3e+38", {}, typed(DType::float32));
  reads("5e-324 1e-999", "float64 1x2: 5e-324 0");
  for (const std::string cell : {"256", "-1", "1.5", "NaN", "inf"}) {
    refused("1\n" + cell, "\"" + cell + "\" is not a whole number from 0 to 255",
            typed(DType::uint8));
  }
  reads("9007199254740993.0 -9.223372036854775808e18 0e99999999999999999999 1200e-2",
        "int64 1x4: 9007199254740993 -9223372036854775808 0 12", {}, typed(DType::int64));
  for (const std::string cell : {"9007199254740993.5", "1.00000000000000000001", "1e-999", "NAN",
                                 "9223372036854775808.0", "18446744073709551616", "1e300"}) {
    refused("1\n" + cell, "whole number", typed(DType::int64));
  }
  refused("4e38", "float32", typed(DType::float32));
}

}  // namespace
}  // namespace clsift::test
