#include "kernel_compare/entrant.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <utility>

#include "kernel_compare/user_kernel.hpp"

namespace clsift::compare {
namespace {

// The slots of the bench's scratch memory.
constexpr std::size_t kWorkspace = 0;
constexpr std::size_t kFirstOutput = 1;

constexpr std::uint8_t kPoison = 0xa5;
constexpr std::uint8_t kOtherPoison = 0x3c;

// How finely to cut a job of `seconds`; 1 for not at all.
std::int64_t divisor_for(double seconds) {
  constexpr double kSlow = 0.4;
  constexpr double kSlice = 0.1;
  if (seconds <= kSlow) return 1;
  return static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(seconds / kSlice)));
}

}  // namespace

Entrant::Entrant(Bench& bench, std::shared_ptr<Workload> workload, std::string operation,
                 Contender contender)
    : bench_(&bench),
      whole_(workload),
      workload_(std::move(workload)),
      operation_(std::move(operation)),
      contender_(std::move(contender)) {
  result.compile_seconds = seconds_of([&] { launcher_ = plan(); });
  result.variant = launcher_.variant;
  result.kernel_name = launcher_.kernel;
  result.settings = contender_.settings_text();
}

Launcher Entrant::plan() const {
  if (contender_.is_file) return plan_user_kernel(*bench_, *workload_, operation_, contender_.name);
  const ScopedSettings settings(bench_->context(), operation_, contender_);
  return workload_->plan(*bench_, contender_.requested());
}

bool Entrant::move_to_slice(std::int64_t divisor) {
  std::shared_ptr<Workload> next = divisor == 1 ? whole_ : whole_->slice(divisor);
  if (next == nullptr) return false;
  workload_ = std::move(next);
  result.slice = workload_->items / whole_->items;
  launcher_ = plan();
  return true;
}

Buffers Entrant::buffers() {
  Buffers buffers = {.workspace = bench_->scratch(kWorkspace, launcher_.workspace_bytes)};
  for (const HostArray& input : whole_->inputs) buffers.inputs.push_back(bench_->uploaded(input));
  for (const Layout& output : workload_->outputs) {
    buffers.outputs.push_back(
        bench_->scratch(kFirstOutput + buffers.outputs.size(), output.bytes()));
  }
  return buffers;
}

void Entrant::probe() {
  constexpr double kFewItems = 1 << 20;
  if (whole_->items <= kFewItems) return;
  // A thin slice cannot fill a large device, so its time may overstate the whole job's.
  std::int64_t wanted = 64;
  for (std::int64_t divisor = wanted + 1; wanted < divisor && wanted > 1;) {
    divisor = wanted;
    if (!move_to_slice(divisor)) return;
    const Buffers memory = buffers();
    wanted = divisor_for(bench_->time([&] { launcher_.enqueue(memory); }) / result.slice);
  }
  move_to_slice(wanted);
}

double Entrant::launch_on_poison(std::uint8_t poison) {
  const Buffers memory = buffers();
  const auto spoil = [&](std::size_t slot, std::size_t bytes) {
    bench_->poison(bench_->scratch(slot, bytes), bytes, poison);
  };
  spoil(kWorkspace, launcher_.workspace_bytes);
  for (std::size_t i = 0; i < memory.outputs.size(); ++i) {
    spoil(kFirstOutput + i, workload_->outputs[i].bytes());
  }
  return bench_->time([&] { launcher_.enqueue(memory); });
}

std::vector<std::vector<std::uint64_t>> Entrant::fingerprints() {
  std::vector<std::vector<std::uint64_t>> hashes;
  if (workload_->leaves_gaps) return hashes;
  for (const Layout& output : workload_->outputs) {
    const Buffer buffer = bench_->scratch(kFirstOutput + hashes.size(), output.bytes());
    hashes.push_back(bench_->fingerprint(buffer, output.bytes()));
  }
  return hashes;
}

void Entrant::record(const Check& check, const std::string& where) {
  result.checked = check.checked;
  result.correct = check.fault.empty();
  result.fault = result.correct ? "" : where + check.fault;
}

void Entrant::check(bool may_slice) {
  const double first = launch_on_poison(kOtherPoison);
  // A driver may compile a user's kernel at its first launch, so that one says little.
  if (may_slice && !contender_.is_file && workload_ == whole_ && divisor_for(first) > 1 &&
      move_to_slice(divisor_for(first))) {
    launch_on_poison(kOtherPoison);
  }
  const auto before = fingerprints();
  const double second = launch_on_poison(kPoison);
  if (contender_.is_file) result.compile_seconds += std::max(0.0, first - second);
  launches_ = Bench::launches_for(second);

  Check check = workload_->check([&](std::size_t output, const std::vector<std::int64_t>& offsets) {
    const Layout& layout = workload_->outputs[output];
    return bench_->gather(bench_->scratch(kFirstOutput + output, layout.bytes()), layout.dtype(),
                          offsets);
  });
  if (check.fault.empty() && fingerprints() != before) {
    check.fault =
        "two launches gave different bits, so some output is not written, or is raced for";
  }
  record(check, "");
}

double Entrant::time_once() {
  const Buffers memory = buffers();
  seconds_.push_back(bench_->time([&] { launcher_.enqueue(memory); }, launches_));
  return seconds_.back() * launches_;
}

std::vector<View> Entrant::host_outputs() {
  std::vector<View> views;
  for (const Layout& output : workload_->outputs) {
    views.emplace_back(bench_->host_scratch(views.size(), output.bytes()), output);
    if (output.size() > 0) std::memset(views.back().data(), kPoison, output.bytes());
  }
  return views;
}

void Entrant::compile_host_call() {
  if (contender_.is_file) return;
  const ScopedSettings settings(bench_->context(), operation_, contender_);
  workload_->call(bench_->context(), contender_.requested(), host_outputs());
}

void Entrant::call_from_host() {
  if (contender_.is_file) {
    result.total_seconds = transfer_seconds() + summarize(seconds_).median;
    return;
  }
  const ScopedSettings settings(bench_->context(), operation_, contender_);
  const std::vector<View> views = host_outputs();
  const auto call = [&] { workload_->call(bench_->context(), contender_.requested(), views); };
  call();
  record(workload_->check([&](std::size_t output, const std::vector<std::int64_t>& offsets) {
    std::vector<std::uint64_t> bits(offsets.size());
    const DType dtype = workload_->outputs[output].dtype();
    std::transform(offsets.begin(), offsets.end(), bits.begin(), [&](std::int64_t offset) {
      return bits_at(views[output].data(), dtype, offset);
    });
    return bits;
  }),
         "from host memory, ");
  if (!result.correct) return;

  constexpr double kEnoughSeconds = 0.15;
  std::vector<double> seconds;
  for (const Stopwatch spent; seconds.size() < 5 && spent.seconds() < kEnoughSeconds;) {
    seconds.push_back(seconds_of(call));
  }
  result.total_seconds = summarize(seconds).median;
}

double Entrant::transfer_seconds() {
  const std::vector<View> views = host_outputs();
  return seconds_of([&] {
    for (const HostArray& input : whole_->inputs) {
      bench_->uploaded(input).write(
          std::span(static_cast<const char*>(input.memory.get()), span_bytes(input.layout)));
    }
    for (std::size_t i = 0; i < views.size(); ++i) {
      const std::size_t bytes = workload_->outputs[i].bytes();
      bench_->scratch(kFirstOutput + i, bytes)
          .read(std::span(static_cast<char*>(views[i].data()), bytes));
    }
  });
}

void Entrant::finish() {
  result.shape = workload_->inputs[0].layout.shape();
  result.items = workload_->items;
  result.bytes = workload_->bytes();
  result.workspace_bytes = launcher_.workspace_bytes;
  if (result.correct) result.kernel = summarize(seconds_);
}

}  // namespace clsift::compare
