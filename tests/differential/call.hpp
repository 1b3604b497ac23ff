// One call of an operation, on host memory or through a plan, with every check that doesn't depend
// on the operation. It works on copies of the arrays, in blocks, and then copies the outputs back.
#pragma once

#include <clsift/plan.hpp>
#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "block.hpp"
#include "job.hpp"

namespace clsift::test {

// An array as the library is given it, once the call runs. All are empty for an absent array.
struct Operand {
  std::optional<Layout> layout{};
  std::optional<View> view{};
  Mem mem{};
};

enum class MemoryLimits { drawn, none };

class Call {
 public:
  Call(Job& job, std::string variant, MemoryLimits limits = MemoryLimits::drawn);

  [[nodiscard]] bool is_planned() const { return is_planned_; }

  // Null stands for an absent array. An output starts with the values that its array has.
  const Operand& reads(const char* name, const Array* array);
  const Operand& writes(const char* name, Array* array);
  // Starts `guest` this many bytes from `host`, an earlier operand: in place, or in its table.
  void place(const Operand& guest, const Operand& host, std::int64_t distance);

  // Runs one of the two. `planned` makes a plan, launches it on workspace_for() and waits.
  void run(const std::function<Report()>& on_host, const std::function<void()>& planned);
  // The same for a list of hits. `planned` is given the place of their total, which is returned.
  std::int64_t run_listing(const std::function<Report()>& on_host,
                           const std::function<void(Mem total)>& planned);
  Mem workspace_for(const Plan& plan);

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
  void check_variant(std::string_view ran) const;
  void check_unchanged(const char* when) const;
  void collect_outputs();

  Job& job_;
  std::string variant_;
  bool is_planned_;
  bool is_limited_;
  std::deque<Entry> entries_;
  std::deque<Block> blocks_;
  std::optional<Block> workspace_;
  std::vector<ByteRange> workspace_parts_;
  Report report_;
};

template <class T>
T* if_present(std::optional<T>& value) {
  return value ? &*value : nullptr;
}

}  // namespace clsift::test
