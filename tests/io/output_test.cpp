#include <doctest/doctest.h>

#include <cstring>
#include <limits>

#include "files.hpp"
#include "io/destination.hpp"
#include "support/array.hpp"
#include "support/folder.hpp"
#include "support/targets.hpp"

namespace clsift::test {
namespace {

namespace fs = std::filesystem;

template <class T>
std::string written(const std::string& name, const std::vector<T>& values, const Extents& shape,
                    const std::vector<std::string>& column_names = {}) {
  const Folder folder;
  io::Destination destination(folder.path(name));
  std::copy(values.begin(), values.end(),
            static_cast<T*>(destination.allocate(dtype_of<T>, shape).data()));
  destination.commit(column_names);
  CHECK(folder.names() == name);
  return folder.read(name);
}

TEST_CASE("each format") {
  const std::vector<std::int8_t> values = {1, 2, 3, -4};
  CHECK(written("a.csv", values, {2, 2}, {"x", "y"}) == "x,y\n1,2\n3,-4\n");
  CHECK(written("a.TSV", values, {2, 1, 2}) == "1\t2\n3\t-4\n");
  CHECK(written("a.csv", values, {4}, {"x"}) == "x\n1\n2\n3\n-4\n");
  CHECK(written("a.csv", values, {4}, {"a", "b", "c", "d"}) == "a,b,c,d\n1,2,3,-4\n");
  CHECK(written("a.bin", values, {4}) == bytes_of(values));
  const std::string header = "{'descr': '|i1', 'fortran_order': False, 'shape': (4,), }";
  CHECK(written("a.npy", values, {4}) ==
        npy_with_header(header + std::string(60, ' ') + '\n', bytes_of(values)));
  CHECK(show(decode(written<float>("a.npy", {7}, {}))) == "float32: 7");
  CHECK(show(decode(written<float>("a.npy", {}, {0, 2}))) == "float32 0x2:");
  CHECK(written<float>("a.csv", {}, {2, 0}).empty());
  CHECK(written<float>("a.bin", {}, {0}).empty());
  CHECK(written<float>("a.csv", {-NAN, -INFINITY, -0.0F, 0.1F, 100000}, {1, 5}) ==
        "NaN,-inf,-0,0.1,100000\n");
}

TEST_CASE("text reads back exactly") {
  Random random(2);
  for (const DType dtype : kAllTypes) {
    io::visit_dtype(dtype, [&]<class T>(T) {
      std::vector<T> values = {std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max(),
                               std::numeric_limits<T>::denorm_min()};
      while (values.size() < 20000) {
        const std::uint64_t bits = random.bits();
        T value{};
        std::memcpy(&value, &bits, sizeof value);
        if (!std::isnan(value)) values.push_back(value);
      }
      const io::Array back =
          decode(written("a.csv", values, {10000, 2}), {.dtype = io::StoredType{dtype}});
      CHECK((back.memory.text() == bytes_of(values)));
    });
  }
}

TEST_CASE("names stay text in a spreadsheet") {
  CHECK(written<float>("a.csv", {}, {0, 7}, {"=1+1", "@x", "-y", "+z", "007", "a,\"b\"", "#"}) ==
        "'=1+1,'@x,'-y,'+z,'007,\"a,\"\"b\"\"\",\"#\"\n");
}

TEST_CASE("nothing changes before the commit") {
  const Folder folder;
  folder.write("old.npy", "old");
  for (const std::string name : {"old.npy", "new.npy", "new.csv"}) {
    io::Destination(folder.path(name)).allocate(DType::int64, {100});
    CHECK(folder.names() == "old.npy");
    CHECK(folder.read("old.npy") == "old");
  }
}

#ifndef _WIN32  // There a link needs a privilege.
TEST_CASE("a replaced file keeps its permissions and its links") {
  const Folder folder;
  fs::permissions(folder.write("real", "old"), fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("real", folder.path("link"));
  io::OutputFile file(folder.path("link"));
  file.write("new");
  file.commit();
  CHECK(fs::is_symlink(folder.path("link")));
  CHECK(folder.read("real") == "new");
  CHECK(fs::status(folder.path("real")).permissions() ==
        (fs::perms::owner_read | fs::perms::owner_write));
}
#endif

TEST_CASE("paths that cannot be written") {
  const Folder folder;
  fs::create_directory(folder.path("folder.npy"));
  check_refused([&] { io::Destination{folder.path("a.txt")}; }, ".npy, .csv, .tsv or .bin");
  check_refused([&] { io::Destination{folder.path("absent/a.npy")}; }, "absent/a.npy: No such");
  check_refused([&] { io::Destination{folder.path("folder.npy")}; }, "directory");
  CHECK(folder.names() == "folder.npy");
}

}  // namespace
}  // namespace clsift::test
