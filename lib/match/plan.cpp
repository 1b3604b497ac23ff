// Makes a plan of match, with its index of rows that lie on the device.
#include <algorithm>
#include <vector>

#include "match/operation.hpp"

namespace clsift::core::match {
namespace {

constexpr std::int64_t kStagingBytes = std::int64_t{32} << 20;

// Through a buffer of our own, since the caller's may be closed to the host.
std::vector<std::byte> download(const Runtime& runtime, DeviceMem source, std::int64_t bytes) {
  std::vector<std::byte> copy(bytes);
  const std::int64_t batch = std::min({bytes, kStagingBytes, runtime.device().max_allocation});
  const DeviceBuffer staging(runtime, batch);
  const std::unique_ptr<Queue> queue = runtime.borrow_queue();
  for (std::int64_t done = 0; done < bytes; done += batch) {
    queue->copy(source + done, staging.mem(), std::min(batch, bytes - done));
    queue->read(staging.mem(), &copy[done], std::min(batch, bytes - done));
  }
  queue->finish();
  return copy;
}

}  // namespace

Plan plan(const Runtime& runtime, Job job, DeviceMem row_data) {
  const Rows rows = first_rows(job.rows(), job.row_count());
  const Span span = rows.span();
  const std::int64_t skipped = job.begin * rows.strides[0] * bytes_of(rows.dtype);
  std::vector<std::byte> copy = download(runtime, row_data + (skipped + span.begin), span.bytes());
  const HostRows searched{copy.data() - span.begin, rows};

  job.is_plan = true;
  const Choice<Job> choice = choose_by_rows(runtime, job, searched);
  job.index = build_index(runtime, encoding_of(choice), searched, job.distinct);
  return {runtime, job.layouts, choice.make(runtime, job), choice.names(), table().job_class(job)};
}

}  // namespace clsift::core::match
