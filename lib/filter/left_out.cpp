#include "filter/left_out.hpp"

#include "filter/job.hpp"
#include "runtime/launching/sweep.hpp"

namespace clsift::core::filter {
namespace {

Kernel left_out_kernel(const Runtime& runtime, DType input, const char* name) {
  return sweep_kernel(runtime, "filter/left_out.cl", input, name);
}

}  // namespace

std::unique_ptr<Launcher> leaving_out(const Runtime& runtime, const Job& job,
                                      const std::shared_ptr<const Launcher>& statistics) {
  const Rows& input = job.input();
  const Kernel close_up = left_out_kernel(runtime, input.dtype, "close_up");
  const Blanker blanker(runtime, input.dtype);
  Workspace parts(input.bytes());
  const std::int64_t scratch = parts.add(statistics->workspace().bytes());
  return launcher_of(parts, [=](Chain& chain, const Buffers& buffers, DeviceMem workspace) {
    sweep(chain, close_up, input, buffers[kInput], input, buffers[kRanges], workspace,
          input.packed());
    Buffers kept = buffers;
    kept[kInput] = workspace;
    kept[kRanges].offset += job.first_sample() * std::int64_t{sizeof(shared::RangeEntry)};
    statistics->enqueue(chain, kept, workspace + scratch);
    blanker.enqueue(chain, kept[kRanges], buffers[kOutput], job.output());
  });
}

Blanker::Blanker(const Runtime& runtime, DType input)
    : blank_(left_out_kernel(runtime, input, "blank")) {}

void Blanker::enqueue(Chain& chain, DeviceMem entries, DeviceMem output, const Rows& rows) const {
  sweep(chain, blank_, rows, entries, output, rows);
}

}  // namespace clsift::core::filter
