#include "reference/sort.hpp"

#include <fmt/core.h>

#include <cmath>

#include "kernel_compare/inputs.hpp"
#include "kernel_compare/parallel.hpp"
#include "kernel_compare/sample.hpp"
#include "kernel_compare/workloads/load.hpp"
#include "kernel_compare/workloads/sorted_sample.hpp"
#include "options/operations.hpp"
#include "options/values.hpp"
#include "runtime/arrays/dtypes.hpp"

namespace clsift::compare {
namespace {

// Dense, with the dimensions of `input` in the same order in memory.
Layout dense_like(const Layout& input, DType dtype) {
  const Extents shape = input.shape();
  const Extents given = input.strides();
  Extents strides = std::vector<std::int64_t>(shape.size(), 1);
  for (std::size_t d = 0; d < shape.size(); ++d) {
    for (std::size_t inner = 0; inner < shape.size(); ++inner) {
      if (given[inner] < given[d]) strides[d] *= shape[inner];
    }
  }
  return {dtype, shape, strides};
}

// Its outputs are the indices, or else the keys and any values.
class SortWorkload : public Workload {
 public:
  SortWorkload(const HostArray& keys, const SortOptions& options, bool indices,
               const std::optional<HostArray>& values)
      : options_(options), indices_(indices), values_(values) {
    inputs = {keys};
    outputs = {dense_like(keys.layout, indices ? DType::int64 : keys.layout.dtype())};
    if (values) {
      const DType dtype = values->layout.dtype();
      inputs.push_back({values->memory, Layout(dtype, keys.layout.shape(), keys.layout.strides())});
      outputs.push_back(dense_like(keys.layout, dtype));
    }
    axis = options.axis;
    items = static_cast<double>(keys.layout.size());
    unit = "keys";
  }

  Launcher plan(Bench& bench, const std::string& variant) const override {
    const SortPlan plan(bench.context(),
                        arranged<SortArrays<Layout>>(
                            indices_, std::vector{inputs[0].layout, inputs.back().layout}, outputs),
                        with_variant(options_, variant));
    return launcher_of(
        bench, plan,
        [indices = indices_](const auto& launched, auto queue, const Buffers& buffers) {
          launched.enqueue(queue, arranged<SortBuffers>(indices, buffers.inputs, buffers.outputs),
                           buffers.workspace);
        });
  }

  Report call(const Context& context, const std::string& variant,
              const std::vector<View>& results) const override {
    return sort(context,
                arranged<SortArrays<ConstView, View>>(
                    indices_, std::vector{inputs[0].view(), inputs.back().view()}, results),
                with_variant(options_, variant));
  }

  Check check(const Fetch& fetch) override {
    if (expected_.empty()) run_reference();
    return check_exactly(
        expected_, outputs,
        [&](std::size_t output, const auto& offsets) {
          auto found = fetch(output, offsets);
          for (std::uint64_t& bits : found) bits = without_ties(bits);
          return found;
        },
        [&](const ExactValues& values, std::size_t index) {
          const auto [row, rank] = places_[index];
          const char* what = indices_             ? "index"
                             : values.output == 0 ? "key"
                                                  : "the value beside key";
          return Element{fmt::format("{} {} of row {}", what, rank, row), row};
        });
  }

  std::unique_ptr<Workload> slice(std::int64_t divisor) const override {
    return fewer_rows<SortWorkload>(divisor, options_, indices_, values_);
  }

  std::vector<HardSet> hard_sets() const override {
    constexpr std::int64_t kReach = 8;
    return {signal_set(kReach, [this](const HostArray& rows, int along) {
      return std::make_unique<SortWorkload>(rows, with_axis(options_, along), indices_, values_);
    })};
  }

  UserSignature user_signature() const override {
    if (indices_ || (options_.descending && !values_)) {
      throw Error(Status::unsupported,
                  "a kernel of your own sorts keys alone, ascending, or keys with --values");
    }
    UserSignature signature = {.name = values_ ? "sort_pairs" : "sort",
                               .is_optional = values_.has_value()};
    signature.add_input("INPUT* keys", 0);
    if (values_) signature.add_input("VALUE* values", 1);
    signature.add_output("OUTPUT* sorted", 0);
    if (values_) signature.add_output("VALUE* sorted_values", 1);
    signature.add_rows(inputs[0].layout, axis, outputs[0].dtype());
    if (values_)
      signature.defines += fmt::format(" -DVALUE={} -DDESCENDING={:d}",
                                       core::kernel_type(outputs[1].dtype()), options_.descending);
    return signature;
  }

 private:
  template <class Arrays, class Inputs, class Outputs>
  static Arrays arranged(bool indices, const Inputs& from, const Outputs& to) {
    if (indices) return {.keys = from[0], .indices = to[0]};
    if (to.size() == 1) return {.keys = from[0], .sorted_keys = to[0]};
    return {.keys = from[0], .values = from[1], .sorted_keys = to[0], .sorted_values = to[1]};
  }

  // Keys that are sorted alone may tie in any order: -0 with +0, and NaN with NaN.
  std::uint64_t without_ties(std::uint64_t bits) const {
    if (values_ || !core::is_float(outputs[0].dtype())) return bits;
    const double value = value_of(bits, outputs[0].dtype());
    return value == 0 ? 0 : std::isnan(value) ? ~std::uint64_t{0} : bits;
  }

  void run_reference() {
    constexpr std::int64_t kKeys = 1 << 20;
    const ConstView keys = inputs[0].view();
    const RowIndex from(inputs[0].layout, axis);
    const RowIndex to(outputs[0], axis);
    const auto numbers = rows_to_check(from.count, sample_rows(from.count, from.length, kKeys));
    std::vector<std::vector<Ranked>> rows(numbers.size());
    parallel_for(std::ssize(numbers), [&](std::int64_t i) {
      if (from.length > kKeys) {
        rows[i] = sorted_sample(keys, numbers[i], options_);
        return;
      }
      for (const std::int64_t position : reference::sorted_positions(keys, numbers[i], options_)) {
        rows[i].push_back({std::ssize(rows[i]), position});
      }
    });
    for (std::size_t output = 0; output < outputs.size(); ++output) {
      ExactValues& values = expected_.emplace_back(ExactValues{output});
      const HostArray& input = inputs[output];
      for (std::size_t i = 0; i < numbers.size(); ++i) {
        const std::int64_t source = from.offset(numbers[i]);
        const std::int64_t target = to.offset(numbers[i]);
        for (const auto& [rank, position] : rows[i]) {
          if (output == 0) places_.emplace_back(numbers[i], rank);
          values.offsets.push_back(target + rank * to.step);
          values.bits.push_back(indices_
                                    ? position
                                    : without_ties(bits_at(input.memory.get(), input.layout.dtype(),
                                                           source + position * from.step)));
        }
      }
    }
  }

  SortOptions options_;
  bool indices_;
  std::optional<HostArray> values_;
  std::vector<ExactValues> expected_;
  std::vector<std::pair<std::int64_t, std::int64_t>> places_;  // The row and the rank of each.
};

}  // namespace

std::unique_ptr<Workload> load_sort(const options::Arguments& arguments, Generator& generator) {
  SortOptions options = options::sort_options(arguments);
  const bool indices = arguments.has("--indices");
  const Signals keys = load_signals(arguments, generator);
  options.axis = keys.axis;
  std::optional<HostArray> values;
  if (arguments.has("--values")) {
    const auto type = io::parse_dtype(arguments.text("--values"));
    if (!type || type->bytes() < 4)
      options::refuse(arguments, "--values", "a type of 4 or 8 bytes");
    if (indices) options::wrong_call("--indices and --values are both given; choose one");
    values = generator.make({type->dtype, {keys.array.layout.size()}, seed(arguments) + 1});
  }
  return std::make_unique<SortWorkload>(keys.array, options, indices, values);
}

}  // namespace clsift::compare
