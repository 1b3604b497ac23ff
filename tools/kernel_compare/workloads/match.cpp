#include "reference/match.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/input.hpp"
#include "kernel_compare/hard/searches.hpp"
#include "kernel_compare/inputs.hpp"
#include "kernel_compare/parallel.hpp"
#include "kernel_compare/sample.hpp"
#include "kernel_compare/workloads/load.hpp"
#include "options/common.hpp"
#include "options/operations.hpp"
#include "options/values.hpp"
#include "runtime/arrays/dtypes.hpp"

namespace clsift::compare {
namespace {

// Of the rows and the queries.
using ValueRange = std::ranges::minmax_result<std::uint32_t>;

class MatchWorkload : public Workload {
 public:
  MatchWorkload(const HostArray& rows, const HostArray& queries, const MatchOptions& options,
                ValueRange values)
      : options_(options), queries_(queries.layout.shape()[0]), values_(values) {
    inputs = {rows, queries};
    outputs = {Layout(output_dtype(options.output), {queries_})};
    const RowRange range = options.range.value_or(RowRange{0, rows.layout.shape()[0]});
    searched_ = range.end - range.begin;
    items = static_cast<double>(searched_) * static_cast<double>(queries_);
    unit = "pairs";
    is_quadratic = true;
  }

  Launcher plan(Bench& bench, const std::string& variant) const override {
    const MatchPlan plan(bench.context(), inputs[0].layout, bench.uploaded(inputs[0]).at(0),
                         inputs[1].layout, outputs[0], with_variant(options_, variant));
    return launcher_of(
        bench, plan, [count = queries_](const auto& launched, auto queue, const Buffers& buffers) {
          launched.enqueue(queue, count,
                           {.queries = buffers.inputs[1], .output = buffers.outputs[0]},
                           buffers.workspace);
        });
  }

  Report call(const Context& context, const std::string& variant,
              const std::vector<View>& results) const override {
    return match(context, inputs[0].view(), inputs[1].view(), results[0],
                 with_variant(options_, variant));
  }

  Check check(const Fetch& fetch) override {
    if (expected_.offsets.empty()) {
      constexpr std::int64_t kComparisons = 1 << 28;
      const std::int64_t each =
          (inputs[0].layout.shape()[1] + 2) * (inputs[1].layout.shape()[1] + 2);
      expected_.offsets =
          rows_to_check(queries_, sample_rows(queries_, searched_ * each, kComparisons));
      expected_.bits.resize(expected_.offsets.size());
      parallel_for(std::ssize(expected_.offsets), [&](std::int64_t i) {
        expected_.bits[i] =
            reference::summary(reference::match_query(inputs[0].view(), inputs[1].view(),
                                                      expected_.offsets[i], options_),
                               options_.output);
      });
    }
    return check_exactly(
        {expected_}, outputs, fetch, [](const ExactValues& values, std::size_t index) {
          return Element{fmt::format("the result of query {}", values.offsets[index]),
                         values.offsets[index]};
        });
  }

  std::unique_ptr<Workload> slice(std::int64_t divisor) const override {
    if (queries_ < 2) return nullptr;
    return std::make_unique<MatchWorkload>(inputs[0], shortened(inputs[1], 0, divisor), options_,
                                           values_);
  }

  std::vector<HardSet> hard_sets() const override {
    constexpr std::int64_t kQueries = 64;
    const Layout queries = with_rows(inputs[1].layout, 1, shrunk(queries_, kQueries));
    std::vector<HardSet> sets;
    for (const HardMatch& hard :
         hard_matches(inputs[0].layout, queries.shape()[1], options_, values_.min, values_.max)) {
      sets.push_back({queries, 1, hard.queries,
                      [this, hard](const HostArray& own, int) {
                        return std::make_unique<MatchWorkload>(hard.table, own, hard.options,
                                                               values_);
                      },
                      "query"});
    }
    return sets;
  }

  UserSignature user_signature() const override {
    const Layout &rows = inputs[0].layout, &queries = inputs[1].layout;
    const RowRange range = options_.range.value_or(RowRange{0, rows.shape()[0]});
    UserSignature signature = {.name = "match", .rows = queries_, .is_optional = true};
    signature.add_input("uint* rows", 0);
    signature.add_input("uint* queries", 1);
    signature.add_output("OUTPUT* result", 0);
    signature.add_long("begin", range.begin);
    signature.add_long("end", range.end);
    signature.add_long("row_stride", rows.strides()[0]);
    signature.add_long("row_step", rows.strides()[1]);
    signature.add_long("query_stride", queries.strides()[0]);
    signature.add_long("query_step", queries.strides()[1]);
    signature.defines = fmt::format(
        " -DOUTPUT={} -DROW_VALUES={} -DQUERY_VALUES={} -DAT_LEAST={} -DMAX_VALUE={}U "
        "-DWANTS_COUNT={:d} -DWANTS_FIRST={:d}",
        core::kernel_type(outputs[0].dtype()), rows.shape()[1], queries.shape()[1],
        options_.at_least, values_.max, options_.output == Output::count,
        options_.output == Output::first);
    return signature;
  }

 private:
  MatchOptions options_;
  std::int64_t queries_;
  ValueRange values_;
  std::int64_t searched_ = 0;
  ExactValues expected_;
};

std::unique_ptr<Workload> workload_of(const HostArray& rows, const HostArray& queries,
                                      const MatchOptions& options) {
  ValueRange values = {UINT32_MAX, 0};
  for (const HostArray& array : {rows, queries}) {
    for (const auto value :
         std::span(static_cast<const std::uint32_t*>(array.memory.get()), array.layout.size()))
      values = {std::min(values.min, value), std::max(values.max, value)};
  }
  return std::make_unique<MatchWorkload>(rows, queries, options, values);
}

std::pair<HostArray, HostArray> seeded_draws(const options::Arguments& arguments,
                                             Generator& generator) {
  if (!arguments.has("--shape")) {
    options::wrong_call("two files are required, or --shape ROWSxVALUES for seeded data");
  }
  const Extents shape = options::shape(arguments, "--shape");
  if (shape.size() != 2 || shape[1] < 1 || shape[1] > CLSIFT_MAX_MATCH_VALUES) {
    options::refuse(arguments, "--shape", "ROWSxVALUES, with 1 to 64 values");
  }
  if (arguments.has("--dtype") && seeded_dtype(arguments) != DType::uint32) {
    options::refuse(arguments, "--dtype", "uint32 for seeded rows");
  }
  const auto whole = [&](const char* flag, std::int64_t otherwise) {
    return arguments.has(flag) ? options::integer(arguments, flag, 1, UINT32_MAX) : otherwise;
  };
  const Recipe rows = {.dtype = DType::uint32,
                       .shape = shape,
                       .seed = seed(arguments),
                       .draw_from = static_cast<std::uint32_t>(whole("--max-value", 49))};
  Recipe queries = rows;
  queries.shape[0] = whole("--queries", 1024);
  queries.seed = ~rows.seed;
  return {generator.make(rows), generator.make(queries)};
}

}  // namespace

std::unique_ptr<Workload> load_match(const options::Arguments& arguments, Generator& generator) {
  const MatchOptions options = options::match_options(arguments);
  if (!arguments.has("ROWS")) {
    const auto [rows, queries] = seeded_draws(arguments, generator);
    return workload_of(rows, queries, options);
  }
  const auto [rows, queries] =
      io::read_rows_and_queries(arguments.text("ROWS"), arguments.text("QUERIES"),
                                options::axis(arguments), compare::read_options(arguments));
  return workload_of(host_array(rows), host_array(queries), options);
}

}  // namespace clsift::compare
