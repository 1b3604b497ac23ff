#include "kernel_compare/entrant.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <span>
#include <utility>

#include "kernel_compare/hard/guarded.hpp"

namespace clsift::compare {
namespace {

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
  if (contender_.is_file) user_kernel_.emplace(contender_.name);
  result.compile_seconds =
      seconds_of([&] { launcher_ = plan(*workload_, contender_.requested()); });
  if (bench.is_builtin()) result.compile_seconds = 0;
  result.is_users = contender_.is_file;
  result.correct = true;
  result.variant = launcher_.variant;
  result.kernel_name = launcher_.kernel;
  result.settings = contender_.settings_text();
}

Launcher Entrant::plan(const Workload& workload, const std::string& variant) {
  if (user_kernel_) return user_kernel_->plan(*bench_, workload);
  const ScopedSettings settings(bench_->context(), operation_, contender_);
  Launcher launcher = workload.launcher(*bench_, variant);
  if (!bench_->is_builtin()) return launcher;
  // A call looks its settings up each time.
  launcher.enqueue = [this, call = launcher.enqueue](const Buffers& buffers) {
    const ScopedSettings each_time(bench_->context(), operation_, contender_);
    call(buffers);
  };
  return launcher;
}

bool Entrant::move_to_slice(std::int64_t divisor) {
  std::shared_ptr<Workload> next = divisor == 1 ? whole_ : whole_->slice(divisor);
  if (next == nullptr) return false;
  workload_ = std::move(next);
  result.slice = workload_->items / whole_->items;
  launcher_ = plan(*workload_, contender_.requested());
  return true;
}

Storage Entrant::output_buffer(std::size_t output) {
  return bench_->scratch(kFirstOutputSlot + output, workload_->outputs[output].bytes());
}

Buffers Entrant::buffers() {
  Buffers buffers = {.workspace = bench_->scratch(kWorkspaceSlot, launcher_.workspace_bytes)};
  for (const HostArray& input : whole_->inputs)
    buffers.inputs.push_back(bench_->is_builtin() ? Mem() : bench_->uploaded(input).at(0));
  for (std::size_t i = 0; i < workload_->outputs.size(); ++i)
    buffers.outputs.push_back(output_buffer(i));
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
  spoil(kWorkspaceSlot, launcher_.workspace_bytes);
  for (std::size_t i = 0; i < memory.outputs.size(); ++i) {
    spoil(kFirstOutputSlot + i, workload_->outputs[i].bytes());
  }
  return bench_->time([&] { launcher_.enqueue(memory); });
}

std::vector<std::vector<std::uint64_t>> Entrant::fingerprints() {
  std::vector<std::vector<std::uint64_t>> hashes;
  if (workload_->leaves_gaps) return hashes;
  for (const Layout& output : workload_->outputs)
    hashes.push_back(bench_->fingerprint(output_buffer(hashes.size()), output.bytes()));
  return hashes;
}

void Entrant::record(const Check& check, const std::string& where) {
  result.checked = check.checked;
  result.correct = check.fault.empty();
  result.fault = result.correct ? "" : where + check.fault + launcher_.doubt;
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
  seconds_an_item_ = second / std::max(workload_->items, 1.0);

  workload_->checks_users_kernel = contender_.is_file;
  Check check = workload_->check([&](std::size_t output, const std::vector<std::int64_t>& offsets) {
    return bench_->gather(output_buffer(output), workload_->outputs[output].dtype(), offsets);
  });
  const auto after = fingerprints();
  for (std::size_t output = 0; output < after.size() && check.fault.empty(); ++output) {
    const auto block = std::ranges::mismatch(after[output], before[output]).in1;
    if (block != after[output].end())
      check.fault = unsteady_block(output, block - after[output].begin());
  }
  record(check, "");
}

std::string Entrant::unsteady_block(std::size_t output, std::int64_t block) {
  const Layout& layout = workload_->outputs[output];
  const auto each = static_cast<std::int64_t>(Bench::kBlockBytes / size_of(layout.dtype()));
  std::vector<std::int64_t> offsets(std::min(each, layout.size() - block * each));
  std::iota(offsets.begin(), offsets.end(), block * each);
  const auto after = [&](std::uint8_t poison) {
    launch_on_poison(poison);
    return bench_->gather(output_buffer(output), layout.dtype(), offsets);
  };
  const auto first = after(kOtherPoison), second = after(kPoison);
  const auto [changed, before] = std::ranges::mismatch(second, first);
  if (changed == second.end())
    return "two launches gave different bits, so work-items race for an output";
  return unsteady_fault(*workload_, output, offsets[changed - second.begin()], *before, *changed);
}

std::optional<Launcher> Entrant::plan_hard(const Workload& job) {
  // The kernel that is timed, though the library might choose another for fewer rows.
  for (const std::string& name : {launcher_.kernel, launcher_.variant}) {
    try {
      return plan(job, name);
    } catch (const Error& error) {
      if (user_kernel_ || error.status() != Status::unsupported) throw;
    }
  }
  return std::nullopt;
}

void Entrant::compile_hard(const HardBatch& batch) { plan_hard(*batch.job); }

Check Entrant::try_hard(Workload& job) {
  const auto launcher = plan_hard(job);
  if (!launcher) return {};
  job.checks_users_kernel = contender_.is_file;
  // A user's kernel may take the output to be as large as the input.
  const GuardedCheck outcome =
      check_guarded(*bench_, job, *launcher, user_kernel_ ? job.inputs[0].layout.size() : 0);
  if (user_kernel_ && hard_seconds_ == 0)
    result.compile_seconds += std::max(0.0, outcome.first_seconds - outcome.second_seconds);
  hard_seconds_ += outcome.second_seconds;
  return outcome.check;
}

bool Entrant::wants_hard_inputs() const {
  constexpr double kEnoughSeconds = 0.4;
  return result.correct && (user_kernel_ || hard_seconds_ < kEnoughSeconds);
}

void Entrant::check_hard(const HardBatch& batch) {
  const std::int64_t divisor = divisor_for(seconds_an_item_ * batch.job->items);
  const std::unique_ptr<Workload> slice = divisor > 1 ? batch.job->slice(divisor) : nullptr;
  if (slice) slice->hard_rows = batch.job->hard_rows;
  const Check check = try_hard(slice ? *slice : *batch.job);
  if (check.fault.empty()) return;
  if (user_kernel_ && only_reflects(*batch.job))
    throw Error(Status::unsupported,
                "it gives the edge reflect; a kernel for other edges looks at CLSIFT_EDGE");
  record({check.checked, batch.describe(check.row, check.fault)}, "");
}

// The signature once promised a kernel that edge, so it is not wrong to rely on it.
bool Entrant::only_reflects(const Workload& job) {
  const auto reflecting = user_kernel_->mentions("CLSIFT_EDGE") ? nullptr : job.reflecting();
  if (reflecting) reflecting->hard_rows = job.hard_rows;
  return reflecting && try_hard(*reflecting).fault.empty();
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
  workload_->checks_users_kernel = false;
  record(workload_->check([&](std::size_t output, const std::vector<std::int64_t>& offsets) {
    return bits_at(views[output].data(), workload_->outputs[output].dtype(), offsets);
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
      bench_->uploaded(input).write(input.memory.get(), span_bytes(input.layout));
    }
    for (std::size_t i = 0; i < views.size(); ++i) {
      const std::size_t bytes = workload_->outputs[i].bytes();
      output_buffer(i).read(views[i].data(), bytes);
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
