#include "filter/left_out.hpp"

#include <utility>

#include "filter/job.hpp"
#include "runtime/launching/sweep.hpp"

namespace clsift::core::filter {
namespace {

Kernel left_out_kernel(const Runtime& runtime, DType input, const char* name) {
  const std::int64_t group_size = sweep_group_size(runtime.device());
  return Program(runtime, "filter/left_out.cl", type_defines(input).set("GROUP_SIZE", group_size))
      .kernel(name, group_size);
}

class LeavingOut : public Launcher {
 public:
  LeavingOut(const Runtime& runtime, const Job& job, std::unique_ptr<Launcher> statistics)
      : job_(job),
        statistics_(std::move(statistics)),
        close_up_(left_out_kernel(runtime, job.input().dtype, "close_up")),
        blanker_(runtime, job.input().dtype) {
    workspace_.add(job.input().bytes());
    scratch_ = workspace_.add(statistics_->workspace().bytes());
  }

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem workspace) const override {
    const Rows& input = job_.input();
    sweep(chain, close_up_, input, buffers[kInput], input, buffers[kRanges], workspace,
          input.packed());
    Buffers kept = buffers;
    kept[kInput] = workspace;
    kept[kRanges].offset += job_.first_sample() * std::int64_t{sizeof(shared::RangeEntry)};
    statistics_->enqueue(chain, kept, workspace + scratch_);
    blanker_.enqueue(chain, kept[kRanges], buffers[kOutput], job_.output());
  }

 private:
  Job job_;
  std::unique_ptr<Launcher> statistics_;
  Kernel close_up_;
  Blanker blanker_;
  std::int64_t scratch_ = 0;
};

}  // namespace

std::unique_ptr<Launcher> leaving_out(const Runtime& runtime, const Job& job,
                                      std::unique_ptr<Launcher> statistics) {
  return std::make_unique<LeavingOut>(runtime, job, std::move(statistics));
}

Blanker::Blanker(const Runtime& runtime, DType input)
    : blank_(left_out_kernel(runtime, input, "blank")) {}

void Blanker::enqueue(Chain& chain, DeviceMem entries, DeviceMem output, const Rows& rows) const {
  sweep(chain, blank_, rows, entries, output, rows);
}

}  // namespace clsift::core::filter
