#include <fmt/format.h>

#include <clsift/outliers.hpp>
#include <vector>

#include "commands.hpp"
#include "hit_list.hpp"
#include "job.hpp"
#include "options/operations.hpp"

namespace clsift::program {
namespace {

void warn_of_rows_without_noise(Job& job, const io::Array& scales) {
  constexpr std::size_t kMostListed = 10;
  std::vector<std::int64_t> listed;
  std::size_t count = 0;
  io::visit_dtype(scales.layout.dtype(), [&]<class T>(T) {
    for (std::int64_t row = 0, rows = scales.layout.size(); row < rows; ++row) {
      if (scales.memory.as<T>()[row] == 0 && ++count <= kMostListed) listed.push_back(row);
    }
  });
  if (count == 0) return;
  job.warn(
      fmt::format("the noise level (MAD) is 0 in row{} {}{}, so every deviation there is a hit",
                  count == 1 ? "" : "s", fmt::join(listed, ", "),
                  count > kMostListed ? fmt::format(" and {} more", count - kMostListed) : ""));
}

// The first sample of each row.
Layout row_starts(const io::Signals& input) {
  Extents strides = input.array.layout.strides();
  strides.erase(strides.begin() + input.axis);
  return {input.array.layout.dtype(), io::row_shape(input), strides};
}

}  // namespace

void run_outliers(const options::Arguments& arguments) {
  OutliersOptions options = options::outliers_options(arguments);
  Job job(arguments);
  const io::Signals input = job.read_input_for_working_type();
  options.baseline.axis = input.axis;
  const DType working = working_dtype(input.array.layout.dtype());

  HitList hits(input, job.destination().is_text() ? std::optional(working) : std::nullopt);
  // Rows of no values have no noise level, and a tiny file can hold any number of them.
  const bool has_values = input.array.layout.size() > 0;
  const Layout by_row(working, has_values ? io::row_shape(input) : Extents{0});
  const io::Array scales = {io::allocate(by_row.bytes()), by_row};
  job.compute([&](const Context& context) {
    return hits.fill([&] {
      OutliersResults<View> results = {.hits = hits.pairs(), .scores = hits.scores()};
      if (has_values) results.scales = View(scales.memory.data(), by_row);
      return outliers(context, input.array.view(), results, options);
    });
  });
  warn_of_rows_without_noise(job, scales);

  const std::optional<View> scores = hits.scores();
  const Layout starts = row_starts(input);
  const std::int64_t step = input.array.layout.strides().at(static_cast<std::size_t>(input.axis));
  hits.write(job.destination(), {"value", "score"}, [&](io::TableWriter& table, std::int64_t hit) {
    table.cell(starts.dtype(), input.array.memory.data(),
               io::element_offset(starts, hits.row(hit)) + hits.position(hit) * step);
    table.cell(working, scores->data(), hit);
  });
}

}  // namespace clsift::program
