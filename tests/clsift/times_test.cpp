// Tables with times, and the way from a signal to its events.
#include <doctest/doctest.h>

#include "support/shell.hpp"

namespace clsift::test {
namespace {

// One type serves all cases, since each compiles its own programs.
std::string command(const std::string& words) { return "clsift " + words + " --dtype float32"; }

void check_warns(const Shell& shell, const std::string& words, const std::string& warning) {
  const Outcome outcome = shell.run(command(words));
  CAPTURE(outcome.err);
  CHECK(outcome.status == 0);
  CHECK(outcome.err.find(warning) != std::string::npos);
}

TEST_CASE("a window in time, whose column is carried as it was written") {
  const Shell shell;
  shell.write("in.csv", "a,t,b\n1,0.0,5\n9,1.00,6\n2,1,7\n7,5e0,8\n");
  const auto filter = [&](const std::string& flags) {
    return shell.output(command("filter in.csv --quantile 1 " + flags));
  };
  CHECK(filter("--time t --span 2") == "t,a,b\n0.0,9,7\n1.00,9,7\n1,9,7\n5e0,7,8\n");
  CHECK(filter("--time 1 --columns b,t --span 4 --trailing") == "t,b\n0.0,5\n1.00,6\n1,7\n5e0,8\n");
  CHECK(filter("--time t --columns a --span 4 --trailing --closed left") ==
        "t,a\n0.0,NaN\n1.00,1\n1,1\n5e0,9\n");
  CHECK(filter("--time t --columns 0 --window 3 --edge valid") == "t,a\n1.00,9\n1,9\n");
  shell.write("words.csv", "day;v\n\"Mon, early\";1,5\n;2\n");
  CHECK(shell.output(command("filter words.csv --time day --window 1 --median")) ==
        "day,v\n\"Mon, early\",1.5\n,2\n");
  shell.write("one.csv", "7,1,2\n");
  CHECK(shell.output(command("filter one.csv --time 0 --span 1 --median")) == "7,1,2\n");
}

TEST_CASE("a column of times, given by number, tells the header from the samples") {
  const Shell shell;
  const std::string filter = "filter in.csv --time 0 --window 1 --median";
  shell.write("in.csv", "date,a,b\n2024-01-01T00:00,offline,offline\n2024-01-02T00:00,1,2\n");
  shell.fails(command(filter), "line 2, column 2");
  shell.write("in.csv", "date,400,500\n2024-01-01,1,2\n");
  CHECK(shell.output(command(filter)) == "date,'400,'500\n2024-01-01,1,2\n");
  CHECK(shell.run(command(filter + " --columns 500")).out == "date,'500\n2024-01-01,2\n");
  shell.write("in.csv", "t,v\n,1\n2,3\n");
  CHECK(shell.output(command(filter)) == "t,v\n,1\n2,3\n");
}

TEST_CASE("dates and whole numbers are compared exactly") {
  const Shell shell;
  shell.write("v", "1\n2\n3\n");
  const auto earliest = [&](const std::string& times, const std::string& span) {
    shell.write("t", times);
    return shell.run(command("filter v --time-file t --trailing --quantile 0 --span " + span)).out;
  };
  CHECK(earliest("2024-02-28\n2024-03-01\n2024-03-02\n", "2d") == "1\n2\n2\n");
  CHECK(earliest(
            "A title\nwhen\n2024-03-31T01:30+01:00\n2024-03-31 03:00:00+0200\n2024-03-31T01:30Z\n",
            "1h") == "1\n1\n2\n");
  CHECK(earliest("1500-01-01T00:00:00.1\n1500-01-01T00:00:00.2\n9999-12-31\n", "0.1s") ==
        "1\n2\n3\n");
  CHECK(
      earliest("2024-01-01T00:00:00.000000001\n2024-01-01T00:00:00.001\n2024-01-01T00:00:00.002\n",
               "1ms") == "1\n1\n3\n");
  CHECK(earliest("18446744073709551612 18446744073709551613 18446744073709551615", "2") ==
        "1\n1\n3\n");
  shell.output("clsift sort v --dtype int16 -o t.npy");
  CHECK(shell.output(command("filter v --time-file t.npy --trailing --quantile 0 --span 1.5")) ==
        "1\n1\n2\n");
}

TEST_CASE("times may be tenths, newest first, or missing") {
  const Shell shell;
  const auto largest = [&](const std::string& rows, const std::string& flags) {
    shell.write("in.csv", "t,v\n" + rows);
    return shell.output(command("filter in.csv --time t --quantile 1 " + flags)).substr(4);
  };
  CHECK(largest("0.4,9\n0.5,3\n0.6,2\n0.7,1\n", "--span 0.3 --trailing") ==
        "0.4,9\n0.5,9\n0.6,9\n0.7,3\n");
  const std::string days = "2024-01-09,1\n2024-01-03,5\n2024-01-02,2\n2024-01-01,3\n";
  CHECK(largest(days, "--span 1w --trailing") ==
        "2024-01-09,5\n2024-01-03,5\n2024-01-02,3\n2024-01-01,3\n");
  for (const char* flags : {"--window 2 --trailing", "--window 2"})
    CHECK(largest(days, flags) == "2024-01-09,5\n2024-01-03,5\n2024-01-02,3\n2024-01-01,3\n");
  CHECK(largest("3,1\n2,5\n1,2\n", "--window 2 --trailing --edge valid") == "3,5\n2,5\n");
  CHECK(largest("NaN,7\n1,1\n,99\n2,2\n", "--span 3") == "NaN,NaN\n1,2\n,NaN\n2,2\n");
  CHECK(largest(",7\n2024-01-02,1\nNaT,99\n2024-01-01,2\n", "--span 3D") ==
        ",NaN\n2024-01-02,2\nNaT,NaN\n2024-01-01,2\n");
  check_warns(shell, "filter in.csv --time t --median --span 5us", "more than one sample");
  check_warns(shell, "filter in.csv --time t --median --span 9d --min-count 3", "needs 3");
}

TEST_CASE("a date and a clock in two columns, and a stated format") {
  const Shell shell;
  shell.write("in.csv", "day,clock,v\n3/4/2021,11:30 PM,9\n3/5/2021,12:15 AM,1\n");
  const std::string filter = "filter in.csv --time day,clock --quantile 1 --trailing --span 1h";
  const std::string format = "--time-format '%m/%d/%Y %I:%M %p'";
  shell.fails(command(filter), format);
  CHECK(shell.output(command(filter + " " + format)) ==
        "day,clock,v\n3/4/2021,11:30 PM,9\n3/5/2021,12:15 AM,9\n");
  shell.write("t", "when\n30.04.2021 23:30\n01.05.2021 00:15\n");
  CHECK(shell.output(
            command("filter in.csv --columns v --time-file t --quantile 1 --trailing --span 1h")) ==
        "v\n9\n9\n");
}

TEST_CASE("beside --window, a day and a month may swap only if that keeps the order") {
  const Shell shell;
  const std::string filter = command("filter in.csv --time 0 --quantile 1 --trailing --window 2");
  shell.write("in.csv", "3/5/2021,1\n3/4/2021,9\n");
  CHECK(shell.output(filter) == "3/5/2021,9\n3/4/2021,9\n");
  shell.fails(filter + " --time-format %H:%M", "does not fit --time-format");
  shell.write("in.csv", "3/4/2021,1\n4/3/2021,9\n");
  shell.fails(filter, "could swap");
}

TEST_CASE("a window that covers a binary file's last axis needs --axis") {
  const Shell shell;
  shell.write("in", std::string(120, 0));
  const std::string file = " in --shape 10x3 --median ";
  shell.fails(command("filter" + file + "--window 3"), "--axis 0 slides along 10 samples");
  shell.fails(command("outliers" + file + "--window 5 --sigma 3"), "--axis 0");
  for (const char* flags : {"--window 3 --axis -1", "--window 2"})
    CHECK(shell.output(command("filter" + file + flags)).starts_with("0,0,0\n"));
}

TEST_CASE("bad times and spans name their place, and nothing is written") {
  const Shell shell;
  const auto fails = [&](const std::string& times, const std::string& flags,
                         const std::string& words) {
    shell.write("in.csv", "t,v\n" + times);
    shell.fails(command("filter in.csv --median -o out.csv " + flags), words);
  };
  fails("1,1\n3,1\n2,1\n", "--time t --span 1", "line 4: the time \"2\" comes after \"3\"");
  fails("3,1\n,1\n1,1\n2,1\n", "--time t --span 1", "line 5: the time \"2\" comes after \"1\"");
  fails("2024-01-01,1\n", "--time t --span 5m", "--span is \"5m\"; it must be a number with ns");
  fails("1,1\ninf,1\n", "--time t --span 1", "line 3");
  fails("2023-02-28,1\n2023-02-29,1\n", "--time t --span 1d",
        "line 3: the time \"2023-02-29\" is not a date like those before it");
  fails("2024-01-01T00:00Z,1\n2024-01-01T01:00,1\n", "--time t --span 1h", "lacks a UTC offset");
  fails("1/2/2024,1\n", "--time t --span 1d", "could swap");
  fails("noon,1\n", "--time t --span 1d", "neither a number nor a date");
  fails("2024-01-01,1\n", "--time t --span 5", "the times are dates");
  fails("1,1\n", "--time t --span 5s", "without a unit");
  fails("1,1\n", "--time t --span 0", "above 0");
  fails("1,1\n", "--time when --span 1",
        "--time has \"when\", but the columns of in.csv are 0 to 1, named \"t\", \"v\"");
  fails("1,1\n", "--time t --columns t --span 1", "no column to read");
  fails("1,1\n", "--span 1", "--time or --time-file");
  fails("1,1\n", "--time t --span 1 --edge reflect", "shrink with --span");
  fails("1,1\n", "--time t --span 1 --before 0", "--before");
  fails("1,1\n", "--time t --window 1 --closed left", "--closed goes with --span");
  shell.write("marks.csv", "t;v\n1.000;1,5\n");
  shell.fails(command("filter marks.csv --median --time t --span 1"), "another decimal mark");
  shell.write("t", "1\n2\n3\n");
  fails("1,1\n2,1\n", "--time-file t --span 1", "holds 3 times, but in.csv has 2 samples");
}

TEST_CASE("several quantiles, their methods, the MAD and the ratio") {
  const Shell shell;
  shell.write("in.csv", "a,b\n1,8\n2,4\n4,2\n");
  const auto filter = [&](const std::string& flags) {
    return shell.output(command("filter in.csv --window 2 --edge valid " + flags));
  };
  CHECK(filter("--quantiles 0.25,1") == "a_q0.25,a_q1,b_q0.25,b_q1\n1.25,2,5,8\n2.5,4,2.5,4\n");
  CHECK(filter("--median --method higher --ratio") == "a,b\n1,0.5\n1,0.5\n");
  CHECK(filter("--mad") == "a,b\n0.5,2\n1,1\n");
  CHECK(shell.output(command("stats in.csv --quantiles 0.25,0.75 --method nearest")) ==
        "a_q0.25,a_q0.75,b_q0.25,b_q0.75\n1,4,2,8\n");
  filter("--quantiles 0,0.5,1 -o out.npy");
  CHECK(shell.read("out.npy").find("(3, 2, 2") != std::string::npos);
  shell.fails("clsift filter in.csv --window 2 --quantiles 0.5,2", "--quantiles");
  shell.fails("clsift filter in.csv --window 2 --trim 0.1 --method lower", "--method goes with");
  shell.fails("clsift filter in.csv --window 2 --median --ratio --residual", "choose one");
}

TEST_CASE("hits, events, the mask and the cleaned signal") {
  const Shell shell;
  shell.write("in.csv",
              "t,v\n10,1\n11,2\n12,50\n13,1\n14,60\n15,2\n16,1\n17,3\n18,2\n19,1\n20,3\n");
  const std::string hampel = "outliers in.csv --time t --span 7 --median --noise window --sigma 5 ";
  CHECK(shell.output(command(hampel + "--output events --merge-gap 1")) ==
        "row,first,last,peak,time,column\n0,2,4,4,14,v\n");
  CHECK(shell.output(command(hampel + "--output mask")) ==
        "t,v\n10,0\n11,0\n12,1\n13,0\n14,1\n15,0\n16,0\n17,0\n18,0\n19,0\n20,0\n");
  CHECK(shell.output(command(hampel + "--output cleaned")) ==
        "t,v\n10,1\n11,2\n12,2\n13,1\n14,2\n15,2\n16,1\n17,3\n18,2\n19,1\n20,3\n");
  const std::string hits = shell.output(command(hampel));
  CHECK(hits.starts_with("row,position,value,score,time,column\n0,2,50,32.37"));
  CHECK(hits.ends_with(",14,v\n"));
  CHECK(shell.output(command("detect in.csv --columns v --above 9 --output events")) ==
        "row,first,last,peak,column\n0,2,2,2,v\n0,4,4,4,v\n");
  shell.fails("clsift outliers in.csv --window 3 --trim 0.1 --noise window --sigma 3",
              "needs --median");
  shell.fails("clsift outliers in.csv --window 3 --median --sigma 3 --merge-gap 1",
              "--output events");
  for (const std::string flag : {"--mad", "--quantiles=0.5", "--ratio"})
    shell.fails("clsift outliers in.csv --window 3 --sigma 3 " + flag, flag);
}

TEST_CASE("slopes and gaps give no false hit, and NaNs that spread are warned of") {
  const Shell shell;
  std::string slope, gaps, leads;
  for (int i = 0; i < 300; ++i) {
    slope += std::to_string(10 * i + i * i % 7) + "\n";
    gaps += i % 20 == 0 ? "NaN\n" : std::to_string(i * i % 7) + "\n";
    leads += "1,2,3\n";
  }
  shell.write("slope", slope);
  shell.write("gaps", gaps);
  shell.write("leads", leads);
  for (const std::string file : {"slope", "gaps"})
    CHECK(shell.output(
              command("outliers " + file + " --window 21 --median --sigma 5 --side both")) == "");
  shell.fails(command("outliers gaps --window 21 --median --sigma 5 --nan propagate"),
              "only hide hits");
  check_warns(shell, "filter gaps --window 21 --median", "--nan omit");
  check_warns(shell, "stats gaps --median", "--nan omit");
  shell.output(command("filter gaps --window 21 --median --nan propagate"));
  shell.output(command("filter gaps --window 3 --median"));
  shell.output(command("filter leads --axis 1 --window 21 --median"));
  shell.output(command("filter leads --window 301 --median"));
}

}  // namespace
}  // namespace clsift::test
