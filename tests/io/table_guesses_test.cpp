// Tables that are read without flags: as people save them, or refused if they can mean two things.
#include "tables.hpp"

namespace clsift::test {
namespace {

io::ReadOptions choosing(const Names& columns) { return {.columns = columns}; }

io::ReadOptions forgiving(const Names& columns = {}) {
  return {.columns = columns, .table = {.any_missing = true}};
}

TEST_CASE("tables: names are found above units, in a wider line, behind a mark, in any case") {
  const std::string logger =
      "\"LOG\",\"site\",\"7\",\"os\"\n\"Time\",\"N\",\"Batt\"\n\"TS\",\"RN\",\"Volts\"\n"
      "\"\",\"\",\"Avg\"\n\"2024-01-01 00:00\",0,12.5\n\"2024-01-01 01:00\",1,12.6\n";
  reads(logger, "float64 2x1: 12.5 12.6", {"Batt"}, choosing({"Batt"}));
  reads(logger, "float64 2x1: 0 1", {"N"}, choosing({"n"}));
  reads(logger, "float64 2x2: 0 12.5 1 12.6", {"N", "Batt"}, {.time_column = "TIME"});
  reads(logger, "float64 2x1: 12.5 12.6", {"Avg"}, choosing({"Avg"}));
  reads(logger, "float64 2x1: 12.5 12.6", {"Avg"}, choosing({"2"}));
  refused(logger, R"(named "Time", "N", "Batt")", choosing({"Amps"}));
  reads("Unit\tN\t\tForce\nX\tForce\tComment\n0\t1.5\n1\t2\tok\n2\t3\n", "float64 3x1: 1.5 2 3",
        {"Force"}, choosing({"Force"}));
  for (const std::string header : {"# t flux", "#t, flux", "## t\tflux", "% t flux", "#\tt\tflux"})
    reads("# the flux of a star\n" + header + "\n0 3\n1 4\n", "float64 2x1: 3 4", {"flux"},
          choosing({"flux"}));
  reads("# t flux\n0 3\n", "float64 1x2: 0 3");
  reads("flux of star 3\nt Flux\n0 3\n", "float64 1x1: 3", {"Flux"}, choosing({"flux"}));
  reads("| t | flux |\n| real | real |\n 1 5\n", "float64 1x1: 5", {"flux"}, choosing({"flux"}));
  reads("FLUX,flux\n1,2\n", "float64 1x1: 2", {"flux"}, choosing({"flux"}));
  refused("FLUX,flux\n1,2\n", "--columns has \"Flux\"", choosing({"Flux"}));
  refused("# t e flux\n# flux in mJy\n1 2 3\n", "--header 1 or --header 2", choosing({"flux"}));
  refused("Row no a b\n1 2 3\n", "line 1 has 4 names", choosing({"a"}));
  refused("a\tb\nx\t1\t2\n", "line 1 has 2 names", choosing({"b"}));
}

TEST_CASE("tables: a name may have commas") {
  const std::string table = "\"t, UTC\",\"p, hPa, dry\",p\n1,2,3\n";
  reads(table, "float64 1x2: 2 3", {"p, hPa, dry", "p"}, choosing({"p", " hPa", " dry", "p"}));
  reads(table, "float64 1x1: 3", {"p"}, {.columns = {"p"}, .time_column = "t, UTC"});
  reads("a;b;a,b\n1;2;3\n", "float64 1x2: 1 2", {"a", "b"}, choosing({"a", "b"}));
}

TEST_CASE("tables: titles, units and notes need no flag") {
  for (const std::string units : {"mV,mV", "[h],(kPa)", "rods,perches", "s,-", "-----,-----"})
    reads("t,v\n" + units + "\n\n1,2\n", "float64 1x1: 2", {"v"}, choosing({"v"}));
  reads("v\nmV\n1\n", "float64 1x1: 1", {"v"}, choosing({"v"}));
  reads("t,v\n,-\n10:30,2\n", "float64 1x1: 2", {"v"}, choosing({"v"}));
  reads("Results\nflux\n1\n", "float64 1x1: 1", {"flux"});
  reads("Run 5\n\n1\t2\tnull\n\t3\t4\n", "float64 2x1: 2 3", {}, choosing({"1"}));
  reads("Mast\n47.5 8.5 12 m\n1 2.5 3 4 5\n6 7.5 8 9 0\n", "float64 2x1: 2.5 7.5", {},
        choosing({"1"}));
  reads("Rate,100\nt,v\n1,2\n", "float64 1x1: 2", {"v"}, choosing({"1"}));
  reads("Day,700\n2024-01-02,3\n", "float64 1x1: 3", {"700"}, choosing({"1"}));
  reads("Title,,\n,,\n1,2,3\n", "uint32 1x3: 1 2 3", {}, {.text_dtype = DType::uint32});
  for (const std::string footer :
       {"\nt: in hours\nv: in volts\n", "(2 rows)\n", ",\nSource: us,\n"}) {
    reads("t,v\n1,2\n3,4\n" + footer, "float64 2x1: 2 4", {"v"}, choosing({"v"}));
    reads("t,v\n1,2\n3,4\n" + footer, "float64 2x1: 2 4", {"v"}, forgiving({"v"}));
  }
  refused("1,2\nnext run\n3,4\n",
          "line 2 is text among the rows; if the line is no data, give --lines :1 or --lines 3:");
}

TEST_CASE("tables: a first row that may be a sample is never dropped") {
  for (const std::string row : {"FAULT,FAULT", "ERR,OVR", "oops,oops", "<0.5,<0.5", "N.A.,N.A."}) {
    const std::string table = "a,b\n" + row + "\n1,2\n";
    for (const Names& columns : {Names{}, Names{"a", "b"}}) {
      refused(table, "line 2, column 1", choosing(columns));
      reads(table, "float64 2x2: nan nan 1 2", {"a", "b"}, forgiving(columns), "took 2");
    }
  }
  refused("a,b\nERR,ERR\n1,2\n", "line 2", {.table = {.header = 1}});
  refused("a,b\nhot,wet\n1,2\n3,hot\n4,wet\n", "line 2");
  for (const std::string word : {"offline", "XXX", "about 1.5"})
    refused("v\n" + word + "\n1\n2\n", "line 2");
  refused("d,a,b\n2024-01-01,x,x\n2024-01-02,1,2\n", "--missing x", choosing({"1", "2"}));
  refused("n,a,b\n0,x,x\n1,1,2\n", "--missing x", choosing({"1", "2"}));
  refused("k,v\nA,ND\nB,BDL\nC,2\nD,3\n", "--missing ND", choosing({"v"}));
  refused("k,v,w\nA,ERR,5\nB,1,2\n", "--missing ERR", choosing({"v"}));
  reads("k,v,w\nA,,ERR\nB,1,2\n", "float64 2x1: nan 1", {"v"}, choosing({"v"}));
  reads("k,v,a,b\nA,NA,ND,BDL\nB,7,2,1\n", "float64 2x1: nan 7", {"v"}, choosing({"v"}));
  reads("NaN\n1\n", "float64 2x1: nan 1");
}

TEST_CASE("tables: a flag in a first row is no unit and no name") {
  for (const std::string table :
       {"id,day,v\nA,2024-01-01,T\nA,2024-01-02,1\n",
        "day,k,v\n\"Mar 1, 2024\",x,V\n\"Mar 2, 2024\",y,1\n", "k,n,v\nOslo,x,T\nRome,y,1\n",
        "k,n,v\nOslo,x,n/d\nRome,y,1\n", "k,n,v\na,x,$-\nb,y,$1\n",
        "a,b,v\n1.#INF,1.#INF,-1.#IND\n1,2,3\n", "#\n2024 1 MM\n2024 2 7\n",
        "#\n1.5 1 MM\n2.5 2 7\n"})
    refused(table, "line 2, column 3", choosing({"2"}));
  refused("\\N\t\\N\n1\t2\n", "line 1, column 1");
  refused("a,b\n1,2\n3,4\nxx,\n", "line 4, column 1");
  for (const std::string error : {"#NV", "#WERT!", "#N/D"})
    refused("v\n1\n" + error + "\n3\n", "line 3");
  reads("v\n1\n#NVIDIA\n#TODO!\n3\n", "float64 2x1: 1 3", {"v"});
  reads("１２\n－３．５\n", "float64 2x1: 12 -3.5");
  reads("１月\n3\n", "float64 1x1: 3", {"１月"});
}

TEST_CASE("tables: a label alone above the rows may be a title") {
  for (const std::string title : {"Results", "Sales by town"})
    refused(title + ",\nOslo,5\n", "--lines 2: leaves it out, and --lines 1: keeps it",
            choosing({"1"}));
  const std::string levels = ",x,x\n,mean,std\nkey,,\na,1.5,2\n";
  refused(levels, "--lines 4: leaves it out", choosing({"mean"}));
  reads(levels, "float64 1x1: 1.5", {"mean"}, {.columns = {"mean"}, .table = {.first_line = 4}});
  reads("k,v\nOslo,\nRome,2\n", "float64 2x1: nan 2", {"v"}, choosing({"v"}));
}

TEST_CASE("tables: the numbers of a title do not choose the separator") {
  reads("Log 2024\nt\tv (m/s)\tb\n0\t1,5\t8\n1\t2\t9\n", "float64 2x1: 1.5 2", {"v (m/s)"},
        choosing({"v (m/s)"}));
  reads("Run 5\nt v\n1\t2\n", "float64 1x1: 2", {"v"}, choosing({"v"}));
  reads("Run 7, draft\n\na, b\n1, 2\n3, 4\n", "float64 2x1: 1 3", {"a"}, choosing({"a"}));
}

TEST_CASE("tables: a first row that may be a header is refused") {
  for (const std::string table : {",0,1\n0,5,6\n", "0,1\n5.5,6.5\n", "id,2020,2021\nx,1,2\n",
                                  "Gain,2\n0,3\n", "7700,450,3\n1,0.5,4\n2,0.7,4\n"})
    refused(table, "--header 1 takes line 1 as the names, and --header 0", choosing({"1"}));
  refused("Gain,2\nRate,9\n0,3\n", "--header 2", choosing({"1"}));
  refused("Title\n\n,0,1\n0,5,6\n", "--header 3");
  refused("Null\n1\n", "--header 1");
  refused("start,1.5\n10:00,2\n11:00,3\n", "--header 1", {.time_column = "0"});
  reads("t,v\nstart,1\nwarm,2\n10:00,3\n11:00,4\n", "float64 4x1: 1 2 3 4", {"v"},
        {.time_column = "0"});
  reads("0,1\n2,3\n", "float64 2x2: 0 1 2 3");
  reads("0,0\n0.5,0.25\n", "float64 2x2: 0 0 0.5 0.25");
  reads("0,1000\n1,2.5\n", "float64 2x2: 0 1000 1 2.5");
}

TEST_CASE("tables: the numbers of R's rows are no values") {
  for (const char* text :
       {"\"a\" \"b\"\n\"1\" 2.5 3\n\"2\" 4.5 5\n", "a\tb\n1\t2.5\t3\n2\t4.5\t5\n"}) {
    refused(text, "which numbers the rows");
    reads(text, "float64 2x2: 2.5 3 4.5 5", {}, {.columns = {"1", "2"}});
  }
  reads("My data\n1 2.5 3\n2 4.5 5\n", "float64 2x3: 1 2.5 3 2 4.5 5");
}

TEST_CASE("tables: a line of another width is read only if no cell can have slipped") {
  reads("1 2\n3 4 *\n5 6\n7 8\n", "float64 4x2: 1 2 3 4 5 6 7 8");
  reads("t,v,note\n1,2,ok\n3,4,ok\n5,6\n", "float64 3x1: 2 4 6", {"v"}, choosing({"v"}));
  refused("a,b\n1,2\n3,4,5\n6,7\n", "line 3 has 3 cells");
  refused("1,2,3\n4,5\n6,7,8\n", "line 2 has 2 cells", choosing({"1"}));
  reads("Run 5\n1\t2\t3\n1\t2\t3\n\t5\t6\n", "float64 3x1: 2 2 5", {}, choosing({"1"}));
  refused("1 2 3\n1\t2\t3\n\t5\t6\n", "--separator tab", choosing({"1"}));
  for (const io::ReadOptions& options : {choosing({"1"}), choosing({"n"}), forgiving({"n"})}) {
    refused("k,n,m\nx,1,7\n4,5\ny,3,9\n", "line 3 has 2 cells", options);
    refused("k,n\nx,800\ny,2,400\nz,700\n", "line 3 has 3 cells", options);
    refused("k,n\nx,1,800\ny,2,400\n", "line 2 has 3 cells", options);
  }
  refused("value\n1,5\n2,5\n", "--decimal ,");
  refused("$1,200\n$1,300\n", "--thousands ,");
  reads("Title\n1.5,2\n", "float64 1x2: 1.5 2");
}

TEST_CASE("tables: a mark is taken if it can mean only one thing") {
  refused("d;v\nx;950\ny;1.020\n", "--thousands . or --decimal .", choosing({"v"}));
  refused("v;\n950;\n1,020;\n", "--thousands , or --decimal ,");
  refused("1,250\t2,500\n", "--thousands , or --decimal ,");
  refused("1,250\t2\n", "--decimal ,", forgiving());
  reads("950\n1.020\n1.5\n", "float64 3x1: 950 1.02 1.5");
  reads("1,1.020\n2,3.125\n", "float64 2x2: 1 1.02 2 3.125");
  reads("0.5,2\n1.5,3.125\n", "float64 2x1: 2 3.125", {}, choosing({"1"}));
  reads("1,5\t2,500\n", "float64 1x2: 1.5 2.5");
  reads("a,b\n\"1,234.5\",\"2,500\"\n", "float64 1x2: 1234.5 2500", {"a", "b"});
  reads("1.234,5;2.500\n", "float64 1x2: 1234.5 2500");
}

TEST_CASE("tables: infinity, Fortran's exponent, and a column's one sign") {
  reads("∞ -∞ 0.125D+02 1.5d0 2D-1", "float64 1x5: inf -inf 12.5 1.5 0.2");
  reads("$1.5,3%\n-$2,NA\n$-4,5 %\n", "float64 3x2: 1.5 3 -2 nan -4 5");
  reads("1,5 €;£2\n", "float64 1x2: 1.5 2");
  for (const std::string cell : {"€2", "2", "2%"}) refused("v\n$1\n" + cell, "currency sign or %");
  for (const std::string cell : {"1D2", "$", "$1%"}) refused("v\n1\n" + cell, "is not a number");
}

TEST_CASE("tables: empty rows") {
  const auto taking = [](io::EmptyRows rule) {
    return io::ReadOptions{.table = {.empty_rows = rule}};
  };
  for (const std::string table : {"1\n\n4\n", "v\n\n4\n", "1,2\n,\n3,4\n"})
    refused(table, "line 2 is empty, and may be a missing sample; say which with --empty-rows");
  refused("1,2\n,\n", "line 2 is empty");
  refused("Results\n\n1\n2\n", "line 2 is empty", forgiving());
  reads("1,2\n,\n", "float64 2x2: 1 2 nan nan", {}, taking(io::EmptyRows::missing));
  reads("1\n\n\n4\n\n", "float64 5x1: 1 nan nan 4 nan", {}, taking(io::EmptyRows::missing));
  reads("1,2\n,\n3,4\n", "float64 2x2: 1 2 3 4", {}, taking(io::EmptyRows::skip));
  reads("1\r\r\n2\r\r\n3\r\r\n", "float64 3x1: 1 2 3");
  reads("10:00,2\n,\n11:00,4\n", "float64 2x1: 2 4", {}, choosing({"1"}));
}

TEST_CASE("tables: dates, totals and comments do not pass for samples, nor samples for them") {
  const std::string days = "Day,v\n20240130,5\n20240201,6\n";
  refused(days, "--time 0");
  reads(days, "float64 2x1: 20240130 20240201", {"Day"}, choosing({"Day"}));
  reads("20240130,1\n20241301,2\n", "float64 2x2: 20240130 1 20241301 2");
  for (const std::string table : {"k,v\nx,1\ny,1\nTotal:,2\n", "k,v\n1,1\n2,1\nAll,2\n",
                                  "k,v\n1,1\n2,1\n,2\n", "k,v\nx,1\ny,1\nSum of both,2\n"}) {
    refused(table, "--lines :3 leaves it out, and --lines :4 keeps it", choosing({"v"}));
    refused(table, "--lines :3", forgiving({"v"}));
  }
  for (const std::string table :
       {"k,v\nx,1\ny,1\n,2\n", "k,v\n1,1\n2,1\nMax,2\nMin,1\n", "k,v\nx,1\n,\nMax,1\n",
        "k,v\n01-Mar-2024,1\n02-Mar-2024,1\nAll,2\n"})
    refused(table, "--lines :3 leaves it out", choosing({"v"}));
  for (const std::string last : {"Max,2", "\nMax,2", ",2"})
    reads("k,v\nAnna,1\nBo,3\n" + last, "float64 3x1: 1 3 2", {"v"}, choosing({"v"}));
  reads("k,v\nx,1\nTotal Oil,2\ny,3\n", "float64 3x1: 1 2 3", {"v"}, choosing({"v"}));
  refused("k,v\nred,1\n#f00,2\n", "line 3 starts with \"#f00\"", choosing({"v"}));
  refused("4,1\n######,2\n6,3\n", "--comment none");
  reads("4,1\n#5,2\n# x,2\n6,3\n", "float64 2x1: 1 3", {}, choosing({"1"}));
}

}  // namespace
}  // namespace clsift::test
