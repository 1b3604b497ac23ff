#include <doctest/doctest.h>

#include "files.hpp"
#include "support/array.hpp"
#include "support/targets.hpp"

namespace clsift::test {
namespace {

using namespace std::string_literals;

const std::string kSix = bytes_of<std::int16_t>({1, 2, 3, 4, 5, -6});

void refused(const std::string& bytes, const std::string& words,
             const io::ReadOptions& options = {}, const std::string& name = "file") {
  check_refused([&] { decode(bytes, options, name); }, words);
}

TEST_CASE("npy: every type, in both byte orders") {
  for (const DType dtype : kAllTypes) {
    io::visit_dtype(dtype, [&]<class T>(T) {
      const std::string code = io::dtype_code(dtype).substr(1);
      const std::string expected = std::string(io::dtype_name(dtype)) + " 3: 1 2 100";
      CHECK(show(decode(npy("<" + code, "3,", bytes_of<T>({1, 2, 100})))) == expected);
      CHECK(show(decode(npy(">" + code, "3,", bytes_of<T>({1, 2, 100}, true)))) == expected);
    });
  }
  CHECK(show(decode(npy("|b1", "2,", "\1\0"s))) == "uint8 2: 1 0");
}

TEST_CASE("float16 is read as float32") {
  const std::vector<std::uint16_t> halves = {0x3c00, 0xc100, 0x7bff, 0x0400, 0x03ff,
                                             0x0001, 0x8000, 0xfc00, 0x7e01};
  const std::string expected =
      "float32 9: 1 -2.5 65504 6.1035156e-05 6.097555e-05 5.9604645e-08 -0 -inf nan";
  CHECK(show(decode(npy("<f2", "9,", bytes_of(halves)))) == expected);
  CHECK(show(decode(npy(">f2", "9,", bytes_of(halves, true)))) == expected);
  const auto half = io::parse_dtype("float16");
  CHECK(show(decode("x" + bytes_of(halves), {.dtype = half, .shape = Extents{-1}, .offset = 1})) ==
        expected);
  CHECK(show(decode(npy("<f2", "2, 2", bytes_of<std::uint16_t>({0, 0x3c00, 0x4000, 0}), true))) ==
        "float32 2x2: 0 2 1 0");
  refused(npy("<f2", "10,", bytes_of(halves)), "float16 of shape (10), which takes 20");
  refused("1\n", "--dtype float32", {.dtype = half});
}

TEST_CASE("a raw file's size gives one of its lengths") {
  const auto raw = [](const Extents& shape, std::uint64_t offset = 0) {
    return io::ReadOptions{.dtype = io::StoredType{DType::int16}, .shape = shape, .offset = offset};
  };
  CHECK(show(decode(kSix, raw({-1, 2}))) == "int16 3x2: 1 2 3 4 5 -6");
  CHECK(show(decode(kSix, raw({2, -1}, 4))) == "int16 2x2: 3 4 5 -6");
  CHECK(show(decode(kSix, raw({-1}, 12))) == "int16 0:");
  CHECK(show(decode(npy("<i2", "2, 3", kSix), {.shape = Extents{-1, 3}})).starts_with("int16 2x3"));
  refused(kSix, "leave out the last 4 with --shape 1x4", raw({-1, 4}));
  refused(kSix, "both -1 and 0", raw({-1, 0}));
}

TEST_CASE("npy: orders, and shapes with nothing in them") {
  CHECK(show(decode(npy("<i2", "2, 3", kSix))) == "int16 2x3: 1 2 3 4 5 -6");
  CHECK(show(decode(npy("<i2", "2, 3", kSix, true))) == "int16 2x3: 1 3 5 2 4 -6");
  CHECK(show(decode(npy("<i2", "", kSix.substr(0, 2)))) == "int16: 1");
  CHECK(show(decode(npy(">f8", "0, 3", ""))) == "float64 0x3:");
}

TEST_CASE("npy: versions, and headers as other writers spell them") {
  const std::string header = R"({"shape":(2L,3L,),"fortran_order":False,"descr":"=i2"})";
  for (const char version : {'\1', '\2', '\3'}) {
    for (const std::string padding : {"\n", " \n"}) {
      const io::Array array = decode(npy_with_header(header + padding, kSix, version));
      CHECK(show(array) == "int16 2x3: 1 2 3 4 5 -6");
      CHECK(reinterpret_cast<std::uintptr_t>(array.memory.data()) % 2 == 0);
    }
  }
}

TEST_CASE("npy: a file cut anywhere is refused") {
  const std::string whole = npy("<i2", "2, 3", kSix);
  for (std::size_t length = 0; length < whole.size(); ++length) {
    refused(whole.substr(0, length), length < 6 ? "a.npy is" : "a.npy is cut short", {}, "a.npy");
  }
}

TEST_CASE("npy: bad headers") {
  refused(npy("<f4", "1000000000000, 1000", kSix), "cut short");
  refused(npy("<f4", "4294967296, 4294967296", kSix), "too large");
  refused(npy("<f4", "0, 4294967296, 4294967296", ""), "too large");
  refused(npy("<f4", "99999999999999999999,", kSix), "a length");
  refused(npy("<f4", "-1,", kSix), "a length");
  refused(npy("<i2", "1, 1, 1, 1, 1, 1, 1, 1, 1", kSix), "9 dimensions; the limit is 8");
  for (const std::string code : {"<f16", "<c8", "|O", "<U3", "<M8[ns]"}) {
    refused(npy(code, "1,", kSix), "\"" + code + "\"; the supported types are float16, float32");
  }
  refused(npy_with_header("{'descr': [('a', '<f4')]}"), "structured");
  refused(npy_with_header("{'descr': '<f4', 'shape': ()}"), "lacks");
  refused(npy_with_header("{'descr"), "closing quote");
  refused(npy_with_header(""), "expected {");
  refused(npy_with_header("{}", "", 4), "version 4");
}

TEST_CASE("raw files") {
  const io::StoredType int16 = {DType::int16};
  CHECK(show(decode(kSix, {.dtype = int16, .shape = Extents{3, 2}})) == "int16 3x2: 1 2 3 4 5 -6");
  CHECK(show(decode("abc" + kSix, {.dtype = int16, .shape = Extents{6}, .offset = 3})) ==
        "int16 6: 1 2 3 4 5 -6");
  CHECK(show(decode("\1\2", {.dtype = io::parse_dtype(">u2"), .shape = Extents{1}})) ==
        "uint16 1: 258");
  CHECK(show(decode(npy("<i2", "2, 3", kSix),
                    {.dtype = int16, .shape = Extents{6}, .offset = 256})) ==
        "int16 6: 1 2 3 4 5 -6");

  std::string warning;
  decode(kSix, {.dtype = int16, .shape = Extents{5}, .warn = [&](auto text) { warning = text; }});
  CHECK(warning.find("holds 12 bytes") != std::string::npos);

  refused(kSix, "--dtype and --shape ask for", {.dtype = int16, .shape = Extents{7}});
  refused(kSix, "--offset is 13", {.dtype = int16, .shape = Extents{1}, .offset = 13});
  refused(kSix, "--dtype is missing", {.shape = Extents{6}});
  refused(kSix, "needs --dtype and --shape");
}

TEST_CASE("flags that don't fit the file, and foreign files") {
  const std::string file = npy("<i2", "2, 3", kSix);
  refused(file, "--dtype", {.dtype = io::StoredType{DType::float32}});
  refused(file, "--shape", {.shape = Extents{6}});
  refused(file, "--columns", {.columns = {"0"}});
  refused("1,2\n", "not a .npy file", {}, "a.npy");
  refused(file, "--header go with a text table", {.table = {.header = 1}});
  refused("PK\3\4....", "a zip archive, such as .npz or .xlsx");
  refused("PK\3\4....", "unzip 'x y.npz'", {}, "x y.npz");
}

}  // namespace
}  // namespace clsift::test
