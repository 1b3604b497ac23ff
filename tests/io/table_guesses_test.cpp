// Headers as instruments write them, and the warnings of a table that is read without flags.
#include "tables.hpp"

namespace clsift::test {
namespace {

io::ReadOptions choosing(const Names& columns) { return {.columns = columns}; }

TEST_CASE("tables: names are found above units, in a wider line, behind a mark, in any case") {
  const std::string logger =
      "\"LOG\",\"site\",\"7\",\"os\"\n\"Time\",\"N\",\"Batt\"\n\"TS\",\"RN\",\"Volts\"\n"
      "\"\",\"\",\"Avg\"\n\"2024-01-01 00:00\",0,12.5\n\"2024-01-01 01:00\",1,12.6\n";
  reads(logger, "float64 2x1: 12.5 12.6", {"Batt"}, choosing({"Batt"}));
  reads(logger, "float64 2x1: 0 1", {"N"}, choosing({"n"}));
  reads(logger, "float64 2x2: 0 12.5 1 12.6", {"N", "Batt"}, {.time_column = "TIME"});
  reads(logger, "float64 2x1: 12.5 12.6", {"Avg"}, choosing({"Avg"}));
  reads(logger, "float64 2x1: 12.5 12.6", {"Avg"}, choosing({"2"}), "--header");
  refused(logger, R"(named "Time", "N", "Batt")", choosing({"Amps"}));
  reads("v\nmV\n1\n", "float64 1x1: 1", {"v"}, choosing({"v"}), "line 2 is skipped");
  reads("Unit\tN\t\tForce\nX\tForce\tComment\n0\t1.5\n1\t2\tok\n2\t3\n", "float64 3x1: 1.5 2 3",
        {"Force"}, choosing({"Force"}));
  for (const std::string header : {"# t flux", "#t, flux", "## t\tflux", "% t flux", "#\tt\tflux"})
    reads("# the flux of a star\n" + header + "\n0 3\n1 4\n", "float64 2x1: 3 4", {"flux"},
          choosing({"flux"}));
  reads("# t flux\n0 3\n", "float64 1x2: 0 3");
  reads("flux of star 3\nt Flux\n0 3\n", "float64 1x1: 3", {"Flux"}, choosing({"flux"}));
  reads("| t | flux |\n| real | real |\n 1 5\n", "float64 1x1: 5", {"flux"}, choosing({"flux"}));
  reads("# t e flux\n# flux in mJy\n1 2 3\n", "float64 1x1: 1", {"flux"}, choosing({"flux"}),
        "line 1 has those names");
  refused("Time (s) Force (N)\n1 2\n", "give --columns its number", choosing({"Force"}));
  refused("a,b\n$1,2\n", "one number with no unit", choosing({"a"}));
  reads("FLUX,flux\n1,2\n", "float64 1x1: 2", {"flux"}, choosing({"flux"}));
  refused("FLUX,flux\n1,2\n", "--columns has \"Flux\"", choosing({"Flux"}));
  reads("Row no a b\n1 2 3\n", "float64 1x1: 3", {"a"}, choosing({"a"}), "matched from the left");
}

TEST_CASE("tables: a first row that may be a sample stays one") {
  reads("k,v,w\nA,,ERR\nB,1,2\n", "float64 2x1: nan 1", {"v"}, choosing({"v"}));
  refused("d,a,b\n2024-01-01,x,x\n2024-01-02,1,2\n", "read with --missing x", choosing({"1", "2"}));
  reads("n,a,b\n0,x,x\n1,1,2\n", "float64 1x2: 1 2", {"x", "x"}, choosing({"1", "2"}), "--missing");
  reads("k,v,a,b\nA,NA,ND,BDL\nB,7,2,1\n", "float64 2x1: nan 7", {"v"}, choosing({"v"}));
  reads("k,v\nA,ND\nB,BDL\nC,2\nD,3\n", "float64 2x1: 2 3", {"v"}, choosing({"v"}),
        "line 2 is skipped");
  reads("v\nERR\nOVR\n1\n2\n", "float64 4x1: nan nan 1 2", {"v"},
        {.columns = {"v"}, .table = {.any_missing = true}}, "took 2");
  reads("Run 5\n\n1\t2\tnull\n\t3\t4\n", "float64 2x1: 2 3", {}, choosing({"1"}));
  reads("NaN\n1\n", "float64 2x1: nan 1");
  refused("k,v,w\nA,ERR,5\nB,1,2\n", "read with --missing ERR", choosing({"v"}));
}

TEST_CASE("tables: lines of another width") {
  reads("1 2\n3 4 *\n5 6\n7 8 * *\n", "float64 4x2: 1 2 3 4 5 6 7 8", {}, {},
        R"(line 2: the cells past the table's 2 are ignored, from "*" on (and 1 more)");
  reads("a,b\n1,2\n3,4,5\n6,7,8\n", "float64 3x2: 1 2 3 4 6 7", {"a", "b"}, {}, "line 3");
  reads("1,2,3\n4,5\n6,7,8\n", "float64 3x1: 2 5 7", {}, choosing({"1"}), "line 2 has fewer");
  reads("Title,,\n,,\n1,2,3\n", "uint32 1x3: 1 2 3", {}, {.text_dtype = DType::uint32});
  refused("Run 5\n1\t2\t3\n\t5\t6\n", "--separator tab", choosing({"1"}));
}

TEST_CASE("tables: a guess that could change a value gets a warning") {
  reads("d;v\nx;950\ny;1.020\n", "float64 2x1: 950 1.02", {"v"}, choosing({"v"}), "--thousands .");
  reads("v;\n950;\n1,020;\n", "float64 2x1: 950 1.02", {"v"}, {}, "--thousands ,");
  reads("950\n1.020\n1.5\n", "float64 3x1: 950 1.02 1.5");
  reads("1,1.020\n2,3.125\n", "float64 2x2: 1 1.02 2 3.125");
  reads(",0,1\n0,5,6\n", "float64 2x1: 0 5", {}, choosing({"1"}), "--header 1");
  reads("0,1\n5.5,6.5\n", "float64 2x2: 0 1 5.5 6.5", {}, {}, "--header 1");
  reads("id,2020,2021\nx,1,2\n", "float64 2x1: 2020 1", {}, choosing({"1"}), "--header 1");
  reads("0,1\n2,3\n", "float64 2x2: 0 1 2 3");
  reads("Day,700\n2024-01-02,3\n", "float64 2x1: 700 3", {}, choosing({"1"}), "--header 1");
  reads("Gain,2\nRate,9\n0,3\n", "float64 3x1: 2 9 3", {}, choosing({"1"}), "--header 2");
  reads("Day,v\n20240130,5\n20240201,6\n", "float64 2x2: 20240130 5 20240201 6", {"Day", "v"}, {},
        "--time Day");
  reads("20240130\n20241301\n", "float64 2x1: 20240130 20241301");
  reads("c,v\nred,1\n#f00,2\n# x,3\n", "float64 1x1: 1", {"v"}, choosing({"v"}), "line 3");
  reads("c,v\nx,1\nTotal:,1\n", "float64 2x1: 1 1", {"v"}, choosing({"v"}), "line 3");
  reads("n,v\n1,1\n2,1\nAll,2\n", "float64 3x1: 1 1 2", {"v"}, choosing({"v"}), "line 4");
}

}  // namespace
}  // namespace clsift::test
