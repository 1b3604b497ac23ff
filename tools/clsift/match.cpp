#include <clsift/match.hpp>

#include "commands.hpp"
#include "job.hpp"
#include "options/common.hpp"
#include "options/operations.hpp"

namespace clsift::program {

void run_match(const options::Arguments& arguments) {
  const MatchOptions options = options::match_options(arguments);
  Job job(arguments);
  const auto files = io::read_rows_and_queries(arguments.text("ROWS"), arguments.text("QUERIES"),
                                               options::axis(arguments), job.read_options());
  const ConstView rows = files.first.view();
  const ConstView queries = files.second.view();
  const View output =
      job.destination().allocate(output_dtype(options.output), {queries.layout().shape()[0]});
  job.compute(
      [&](const Context& context) { return match(context, rows, queries, output, options); });
  job.destination().commit();
}

}  // namespace clsift::program
