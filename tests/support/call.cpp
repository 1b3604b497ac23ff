#include "support/call.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "api/handles.hpp"
#include "reference/row.hpp"
#include "support/targets.hpp"
#include "support/text.hpp"

namespace clsift::test {
namespace {

constexpr std::int64_t kWorkspaceAlignment = 16;
// A larger job would take too long in its least pieces.
constexpr std::int64_t kTinyJobElements = 200;

ByteRange reach_of(const Layout& layout) {
  if (layout.size() == 0) return {};
  const auto element = static_cast<std::int64_t>(size_of(layout.dtype()));
  const clsift_layout& c = *layout.get();
  ByteRange reach{0, element};
  for (int d = 0; d < c.ndim; ++d) {
    (c.strides[d] < 0 ? reach.begin : reach.end) += (c.shape[d] - 1) * c.strides[d] * element;
  }
  return reach;
}

template <class Visit>
void for_each_element(const Layout& layout, Visit visit) {
  const auto bytes = static_cast<std::int64_t>(size_of(layout.dtype()));
  for (std::int64_t index = 0, size = layout.size(); index < size; ++index) {
    visit(reference::byte_offset(*layout.get(), index), bytes);
  }
}

// The bytes that the refusal of a memory limit asks for; nothing for any other error.
std::optional<std::int64_t> bytes_needed(const Error& error) {
  const std::string message = error.what();
  const std::string lead = " needs ";
  const std::size_t found = message.rfind(lead);
  if (error.status() != Status::invalid_argument || !message.starts_with("max_memory is ") ||
      found == std::string::npos) {
    return std::nullopt;
  }
  return std::stoll(message.substr(found + lead.size()));
}

// The name of a kernel starts with that of its variant, which may hand the job to another kernel.
bool has_run(const std::string& name, const Report& report) {
  const bool names_kernels = report.kernel != report.variant;
  return name == "auto" || name == report.variant ||
         (names_kernels && name.starts_with(text_of(report.variant, "-")));
}

}  // namespace

Call::Call(Caller caller, std::string variant, std::string options)
    : caller_(std::move(caller)),
      random_(caller_.seed),
      variant_(std::move(variant)),
      options_(std::move(options)) {}

const Operand& Call::reads(const char* name, const Array* array) {
  static const Operand absent;
  if (array == nullptr) return absent;
  Entry& entry = entries_.emplace_back();
  entry.layout = array->layout();
  entry.name = name;
  entry.array = array;
  entry.owner = &entry;
  return entry;
}

const Operand& Call::writes(const char* name, Array* array) {
  const Operand& operand = reads(name, array);
  if (array != nullptr) entry_of(operand).result = array;
  return operand;
}

void Call::place(const Operand& guest, const Operand& host, std::int64_t distance) {
  if (!guest.layout) return;
  entry_of(guest).owner = entry_of(host).owner;
  entry_of(guest).offset = entry_of(host).offset + distance;
}

Report Call::run(const std::function<Report()>& on_host, const std::function<void()>& planned) {
  for (const Entry& entry : entries_) {
    if (entry.owner == &entry) lay_out(entry);
  }
  INFO(text_);
  const bool is_planned = caller_.route == Route::plan;
  is_planned ? run_plan(planned) : run_on_host(on_host);
  CHECK_MESSAGE(has_run(variant_, report_), "it ran ", std::string(report_.variant));
  collect_outputs();
  check_unchanged("outside the outputs");
  if (Tally* tally = caller_.tally) {
    ++(is_planned ? tally->plans : tally->host_calls);
    tally->in_pieces += report_.pieces > 1 ? 1 : 0;
    tally->refused_at_first += was_refused_ ? 1 : 0;
  }
  return report_;
}

Report Call::run_listing(const std::function<Report()>& on_host,
                         const std::function<void(Mem)>& planned) {
  if (caller_.route != Route::plan) return run(on_host, {});
  Array total(DType::int64, {1});
  const Operand& operand = writes("total", &total);
  run({}, [&] { planned(operand.mem); });
  report_.hits = static_cast<std::uint64_t>(total.get(0));
  return report_;
}

Mem Call::workspace_for(const Plan& plan) {
  report_ = {.variant = plan.variant(), .kernel = plan.kernel()};
  for (const auto& part : plan.get()->plan.launcher->workspace().parts())
    workspace_parts_.push_back({part.begin, part.end});
  workspace_.emplace(ByteRange{0, static_cast<std::int64_t>(plan.workspace_bytes())},
                     kWorkspaceAlignment, random_);
  workspace_->remember();
  workspace_->to_device(caller_.context, true);
  return workspace_->on_device(0);
}

Call::Entry& Call::entry_of(const Operand& operand) {
  return *std::ranges::find_if(entries_, [&](const Entry& entry) { return &entry == &operand; });
}

void Call::lay_out(const Entry& owner) {
  std::vector<Entry*> tenants;
  ByteRange used;
  std::int64_t alignment = 1;
  for (Entry& entry : entries_) {
    if (entry.owner != &owner) continue;
    tenants.push_back(&entry);
    const ByteRange reach = reach_of(*entry.layout);
    used = {std::min(used.begin, entry.offset + reach.begin),
            std::max(used.end, entry.offset + reach.end)};
    alignment = std::max(alignment, static_cast<std::int64_t>(size_of(entry.layout->dtype())));
  }
  Block& block = blocks_.emplace_back(used, alignment, random_);
  // Backwards, so that in place the input's values are the ones that stay.
  for (auto tenant = tenants.rbegin(); tenant != tenants.rend(); ++tenant) {
    Entry& entry = **tenant;
    std::byte* start = block.origin() + entry.offset;
    const auto* source = static_cast<const std::byte*>(entry.array->view().data());
    for_each_element(*entry.layout, [&](std::int64_t at, std::int64_t bytes) {
      std::memcpy(start + at, source + at, bytes);
    });
    entry.block = &block;
    entry.view.emplace(start, *entry.layout);
  }
  block.remember();

  const bool is_written = std::ranges::any_of(tenants, &Entry::result);
  if (caller_.route == Route::plan) {
    block.to_device(caller_.context, is_written);
    for (Entry* entry : tenants) entry->mem = block.on_device(entry->offset);
  } else if (!is_written) {
    block.forbid_writes();
  }
}

// A limit that is refused is raised to what the refusal asks for, or a little more.
void Call::run_on_host(const std::function<Report()>& on_host) {
  if (caller_.route == Route::host) {
    describe("on the host");
    report_ = on_host();
    return;
  }
  const Layout& input = *entries_.front().layout;
  const double share = std::exp2(8 * random_.unit() - 4);
  auto limit = 1 + static_cast<std::int64_t>(share * static_cast<double>(input.bytes() + 64));
  while (true) {
    describe(text_of("on the host, max_memory ", limit));
    try {
      const ScopedMemoryLimit scope(caller_.context, limit);
      report_ = on_host();
      break;
    } catch (const Error& error) {
      const std::optional<std::int64_t> needed = bytes_needed(error);
      if (!needed || *needed <= limit) throw;
      check_unchanged("by a call that was refused");
      was_refused_ = true;
      limit =
          input.size() <= kTinyJobElements ? *needed : random_.between(2 * *needed, 4 * *needed);
    }
  }
  CHECK(static_cast<std::int64_t>(report_.device_bytes) <= limit);
}

void Call::run_plan(const std::function<void()>& planned) {
  describe("planned");
  planned();
  for (const Block& block : blocks_) block.from_device(caller_.context);
  workspace_.value().from_device(caller_.context);
  for (const ByteRange part : workspace_parts_) workspace_->accept(part);
  if (const auto byte = workspace_->first_change()) {
    FAIL_CHECK("byte ", *byte, " of the workspace was written, which is in none of its parts");
  }
}

void Call::describe(const std::string& route) {
  text_ = text_of(options_, "; ", variant_, " ", route);
  for (const Entry& entry : entries_) {
    text_ += text_of(", ", entry.name, " ", test::describe(*entry.layout));
    if (entry.owner != &entry) text_ += text_of(" at ", entry.offset, " from ", entry.owner->name);
  }
  if (caller_.announce) caller_.announce(text_);
}

void Call::check_unchanged(const char* when) const {
  for (const Entry& entry : entries_) {
    if (entry.owner != &entry) continue;
    const std::optional<std::int64_t> byte = entry.block->first_change();
    CHECK_MESSAGE(!byte, text_of("byte ", *byte, " from ", entry.name, " was written ", when));
  }
}

void Call::collect_outputs() {
  for (const Entry& entry : entries_) {
    if (entry.result == nullptr) continue;
    const std::byte* start = entry.block->origin() + entry.offset;
    auto* target = static_cast<std::byte*>(entry.result->view().data());
    for_each_element(*entry.layout, [&](std::int64_t at, std::int64_t bytes) {
      std::memcpy(target + at, start + at, bytes);
      entry.block->accept({entry.offset + at, entry.offset + at + bytes});
    });
  }
}

}  // namespace clsift::test
