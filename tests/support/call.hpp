// One call of an operation, on host memory or through a plan, with every check that doesn't depend
// on the operation. It works on copies of the arrays, in blocks, and then copies the outputs back.
#pragma once

#include <clsift/plan.hpp>
#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "support/block.hpp"

namespace clsift::test {

enum class Route {
  host,
  limited,  // On host memory too, under a random max_memory.
  plan
};

struct Tally {
  std::int64_t plans = 0;
  std::int64_t host_calls = 0;
  std::int64_t in_pieces = 0;
  std::int64_t refused_at_first = 0;  // For their memory limit, which was then raised.
};

// Where and how a call is made. A context alone stands for a call on host memory.
struct Caller {
  Caller(const Context& on, Route by = Route::host) : context(on), route(by) {}

  const Context& context;
  Route route;
  std::uint64_t seed = 0;  // For the places of the arrays, and for the limit.
  Tally* tally = nullptr;
  std::function<void(const std::string&)> announce{};  // Gets Call::text() before the call.
};

// An array as the library is given it, once the call runs. All are empty for an absent array.
struct Operand {
  std::optional<Layout> layout{};
  std::optional<View> view{};
  Mem mem{};
};

class Call {
 public:
  // `variant` may be a kernel's name too. `options` describes the rest of them.
  Call(Caller caller, std::string variant, std::string options);

  // Null stands for an absent array. An output starts with the values that its array has.
  const Operand& reads(const char* name, const Array* array);
  const Operand& writes(const char* name, Array* array);
  // Starts `guest` this many bytes from `host`, an earlier operand: in place, or in its table.
  void place(const Operand& guest, const Operand& host, std::int64_t distance);

  // Runs one of the two. `planned` makes a plan, launches it on workspace_for() and waits.
  // A plan's report has only its variant, its kernel and its hits.
  Report run(const std::function<Report()>& on_host, const std::function<void()>& planned);
  // The same for a list of hits. `planned` is given the place of their total.
  Report run_listing(const std::function<Report()>& on_host,
                     const std::function<void(Mem total)>& planned);
  Mem workspace_for(const Plan& plan);

  // All of that, for an operation with one input and one output. With a `distance`, the two are
  // columns of one table.
  template <class OperationPlan, auto on_host>
  Report run_one_to_one(const Array& input, Array& output, const auto& options,
                        std::optional<std::int64_t> distance) {
    const Context& context = caller_.context;
    const Operand& in = reads("input", &input);
    const Operand& out = writes("output", &output);
    if (distance) place(out, in, *distance);
    return run([&] { return on_host(context, *in.view, *out.view, options); },
               [&] {
                 const OperationPlan plan(context, *in.layout, *out.layout, options);
                 plan.enqueue(context.queue(), in.mem, out.mem, workspace_for(plan)).wait();
               });
  }

  // The options, the route and the arrays.
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  struct Entry : Operand {
    const char* name = nullptr;
    const Array* array = nullptr;
    Array* result = nullptr;
    const Entry* owner = nullptr;  // Of its block.
    std::int64_t offset = 0;       // From the block's origin.
    Block* block = nullptr;
  };

  Entry& entry_of(const Operand& operand);
  void lay_out(const Entry& owner);
  void run_on_host(const std::function<Report()>& on_host);
  void run_plan(const std::function<void()>& planned);
  void describe(const std::string& route);
  void check_unchanged(const char* when) const;
  void collect_outputs();

  Caller caller_;
  Random random_;
  std::string variant_;
  std::string options_;
  std::string text_;
  std::deque<Entry> entries_;
  std::deque<Block> blocks_;
  std::optional<Block> workspace_;
  std::vector<ByteRange> workspace_parts_;
  Report report_;
  bool was_refused_ = false;
};

auto* if_present(auto& optional) { return optional ? &*optional : nullptr; }

inline std::optional<ConstView> view_if_present(const std::optional<Array>& array) {
  return array ? std::optional(array->view()) : std::nullopt;
}

}  // namespace clsift::test
