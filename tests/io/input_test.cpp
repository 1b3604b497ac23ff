#include "io/input.hpp"

#include <doctest/doctest.h>

#include "files.hpp"
#include "support/folder.hpp"
#include "support/targets.hpp"

namespace clsift::test {
namespace {

TEST_CASE("signals: the default axis, and tables of one line or column") {
  const Folder folder;
  const auto read = [&](const std::string& bytes, std::optional<int> axis = {}) {
    const io::Signals signals = io::read_signals(folder.write("in", bytes), axis, {});
    return show(signals.array) + " along " + std::to_string(signals.axis);
  };
  CHECK(read("1,2\n3,4\n") == "float64 2x2: 1 2 3 4 along 0");
  CHECK(read("1,2\n3,4\n", -1) == "float64 2x2: 1 2 3 4 along 1");
  CHECK(read("1,2,3\n") == "float64 3: 1 2 3 along 0");
  CHECK(read("1\n2\n", -1) == "float64 2: 1 2 along 0");
  CHECK(read("1,2\n", 1) == "float64 1x2: 1 2 along 1");
  CHECK(read(npy("|u1", "2, 1", "\1\2")) == "uint8 2x1: 1 2 along 1");
  check_refused([&] { read("1,2\n3,4\n", 2); }, "--axis is 2");
  check_refused([&] { read(npy("|u1", "", "\1")); }, "no dimensions");
  check_refused([&] { io::read_array(folder.path("absent")); }, "absent: No such file");
  check_refused([&] { io::read_array(folder.path()); }, "directory");
}

TEST_CASE("signals: a table warns of the integers that float64 rounds") {
  const Folder folder;
  const auto warnings = [&](const std::string& text, io::ReadOptions options = {}) {
    std::string all;
    options.warn = [&](const std::string& message) { all += message + '\n'; };
    io::read_signals(folder.write("in", text), {}, options);
    return all;
  };
  const std::string twice = warnings("1.5\n-9007199254740993\n9007199254740995\n");
  CHECK(twice.find("line 2: integers past 2^53 are rounded") != std::string::npos);
  CHECK(twice.find("-9007199254740993 becomes -9007199254740992") != std::string::npos);
  CHECK(std::count(twice.begin(), twice.end(), '\n') == 1);
  CHECK(warnings("9007199254740993.0 NaN") != "");
  CHECK(warnings("18446744073709551615 -1") != "");
  CHECK(warnings("9007199254740992 9007199254740994 0.12345678901234567891 "
                 "1.2345678901234567e18") == "");
  CHECK(warnings("9007199254740993", {.dtype = io::StoredType{DType::int64}}) == "");
}

TEST_CASE("signals: a table of whole numbers with one past 2^53 stays exact") {
  const Folder folder;
  const auto read = [&](const std::string& text, io::ReadOptions options = {}) {
    options.warn = [](const std::string& message) { FAIL_CHECK(message); };
    return show(io::read_signals(folder.write("in", text), {}, options).array);
  };
  CHECK(read("-1\n9007199254740993\n") == "int64 2: -1 9007199254740993");
  CHECK(read("a,b\n0.5,9007199254740994\n", {.columns = {"b"}}) == "int64 1: 9007199254740994");
  CHECK(read("1\n18446744073709551615\n") == "uint64 2: 1 18446744073709551615");
  CHECK(read("9007199254740992\n1e18\n").starts_with("float64"));
  CHECK(read("9007199254740994", {.dtype = io::StoredType{DType::float64}}).starts_with("float64"));
}

TEST_CASE("the files of match become uint32") {
  const Folder folder;
  const auto read = [&](const std::string& rows, std::optional<int> axis = {},
                        const io::ReadOptions& options = {}) {
    const auto files = io::read_rows_and_queries(folder.write("rows", rows),
                                                 folder.write("queries", "7 8"), axis, options);
    return show(files.first) + " | " + show(files.second);
  };
  CHECK(read("1\n4294967295\n") == "uint32 2x1: 1 4294967295 | uint32 1x2: 7 8");
  CHECK(read("day,a\nMon,1\n", {}, {.columns = {"a"}}) == "uint32 1x1: 1 | uint32 1x2: 7 8");
  CHECK(read(npy("<i8", "2,", bytes_of<std::int64_t>({1, 2}))).starts_with("uint32 1x2: 1 2 |"));
  CHECK(
      read(npy("<f4", "2, 2", bytes_of<float>({1, 2, 3, 4})), 0).starts_with("uint32 2x2: 1 3 2"));
  check_refused([&] { read(npy("|i1", "2, 1", "\1\xff")); }, "-1 in row 1");
  check_refused([&] { read(npy("<f4", "1,", bytes_of<float>({1.5}))); }, "1.5 in row 0");
  check_refused([&] { read(npy("<f8", "1,", bytes_of<double>({0x1p32}))); }, "4294967296");
  check_refused([&] { read(npy("|u1", "65,", std::string(65, 1))); }, "1 to 64");
  check_refused([&] { read(npy("|u1", "1, 1, 1", "\1")); }, "3 dimensions");
}

TEST_CASE("files of one value a row") {
  const Folder folder;
  const std::string input = npy("<i8", "2, 2, 0", "");
  const io::Signals signals = io::read_signals(folder.write("in", input), {}, {});
  const auto read = [&](const std::string& bytes) {
    return io::read_row_values("--skip", folder.write("values", bytes), signals, {});
  };
  CHECK(show(read("1 2 3 4")) == "float64 2x2: 1 2 3 4");
  CHECK(show(read("1 2\n3 4.5")) == "float64 2x2: 1 2 3 4.5");
  check_refused([&] { read("1 2 3"); },
                "holds 3 values, but it needs one for each of the input's 4");

  std::array<std::uint8_t, 4> flags{};
  io::copy_flags(read(npy("<f4", "2, 2", bytes_of<float>({0, 256, 0, 0}), true)), "", flags.data());
  CHECK(flags == std::array<std::uint8_t, 4>{0, 0, 1, 0});
  check_refused([&] { io::copy_flags(read("0 NA 0 0"), "", flags.data()); }, "NaN for row 1");
}

}  // namespace
}  // namespace clsift::test
