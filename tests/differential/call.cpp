#include "call.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "internals.hpp"
#include "reference/row.hpp"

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

}  // namespace

Call::Call(Job& job, std::string variant, MemoryLimits limits)
    : job_(job),
      variant_(std::move(variant)),
      is_planned_(job.random.chance(0.4)),
      is_limited_(job.random.chance(0.5) && limits == MemoryLimits::drawn) {}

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

void Call::run(const std::function<Report()>& on_host, const std::function<void()>& planned) {
  for (const Entry& entry : entries_) {
    if (entry.owner == &entry) lay_out(entry);
  }
  is_planned_ ? run_plan(planned) : run_on_host(on_host);
  collect_outputs();
  check_unchanged("outside the outputs");
}

std::int64_t Call::run_listing(const std::function<Report()>& on_host,
                               const std::function<void(Mem)>& planned) {
  Array total(DType::int64, {1});
  const Operand& operand = writes("total", is_planned_ ? &total : nullptr);
  run(on_host, [&] { planned(operand.mem); });
  return is_planned_ ? static_cast<std::int64_t>(total.get(0))
                     : static_cast<std::int64_t>(report_.hits);
}

Mem Call::workspace_for(const Plan& plan) {
  check_variant(plan.variant());
  workspace_parts_ = workspace_parts(plan);
  workspace_.emplace(ByteRange{0, static_cast<std::int64_t>(plan.workspace_bytes())},
                     kWorkspaceAlignment, job_.random);
  workspace_->remember();
  workspace_->to_device(job_.target, true);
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
  Block& block = blocks_.emplace_back(used, alignment, job_.random);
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
  if (is_planned_) {
    block.to_device(job_.target, is_written);
    for (Entry* entry : tenants) entry->mem = block.on_device(entry->offset);
  } else if (!is_written) {
    block.forbid_writes();
  }
}

// A limit that is refused is raised to what the refusal asks for, or a little more.
void Call::run_on_host(const std::function<Report()>& on_host) {
  Random& random = job_.random;
  const Layout& input = *entries_.front().layout;
  std::int64_t limit = 0;
  if (is_limited_) {
    const double share = std::exp2(8 * random.unit() - 4);
    limit = 1 + static_cast<std::int64_t>(share * static_cast<double>(input.bytes() + 64));
  }
  for (bool is_first_try = true;; is_first_try = false) {
    describe(text_of("on the host, max_memory ", limit));
    try {
      const ScopedMemoryLimit scope(job_.context, limit);
      report_ = on_host();
      break;
    } catch (const Error& error) {
      const std::optional<std::int64_t> needed = bytes_needed(error);
      if (!needed || *needed <= limit) throw;
      check_unchanged("by a call that was refused");
      job_.tally.refused_at_first += is_first_try ? 1 : 0;
      limit = input.size() <= kTinyJobElements ? *needed : random.between(2 * *needed, 4 * *needed);
    }
  }
  check_variant(report_.variant);
  if (limit > 0) CHECK(static_cast<std::int64_t>(report_.device_bytes) <= limit);
  ++job_.tally.host_calls;
  job_.tally.in_pieces += report_.pieces > 1 ? 1 : 0;
}

void Call::run_plan(const std::function<void()>& planned) {
  describe("planned");
  planned();
  for (const Block& block : blocks_) block.from_device(job_.target);
  workspace_.value().from_device(job_.target);
  for (const ByteRange part : workspace_parts_) workspace_->accept(part);
  if (const auto byte = workspace_->first_change()) {
    FAIL_CHECK("byte ", *byte, " of the workspace was written, which is in none of its parts");
  }
  ++job_.tally.plans;
}

void Call::describe(const std::string& route) {
  std::string text = text_of(variant_, " ", route);
  for (const Entry& entry : entries_) {
    text += text_of(", ", entry.name, " ", test::describe(*entry.layout));
    if (entry.owner != &entry) text += text_of(" at ", entry.offset, " from ", entry.owner->name);
  }
  job_.describe_call(text);
}

void Call::check_variant(std::string_view ran) const {
  if (variant_ != "auto") CHECK(std::string(ran) == variant_);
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
