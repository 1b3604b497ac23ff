#include "match/plan.hpp"

#include <algorithm>
#include <vector>

#include "match/variants.hpp"
#include "runtime/lane.hpp"

namespace clsift::core {
namespace {

constexpr std::int64_t kStagingBytes = std::int64_t{32} << 20;

// Through a buffer of our own, since the caller's may be closed to the host.
std::vector<std::byte> download(Runtime& runtime, DeviceMem source, std::int64_t bytes) {
  std::vector<std::byte> copy(bytes);
  Lane lane(runtime);
  Chain chain(runtime, lane.queue(), {});
  const std::int64_t batch = std::min({bytes, kStagingBytes, runtime.device().max_allocation});
  const DeviceMem staging = lane.scratch(batch);
  for (std::int64_t done = 0; done < bytes; done += batch) {
    chain.copy(source + done, staging, std::min(batch, bytes - done));
    lane.read(staging, &copy[done], std::min(batch, bytes - done));
  }
  return copy;
}

}  // namespace

std::unique_ptr<Plan> make_match_plan(Runtime& runtime, MatchJob job, DeviceMem row_data,
                                      const std::string& variant) {
  const Rows rows = first_rows(job.rows, job.row_count());
  const Span span = rows.span();
  const std::int64_t skipped = job.begin * rows.strides[0] * bytes_of(rows.dtype);
  std::vector<std::byte> copy = download(runtime, row_data + (skipped + span.begin), span.bytes());
  const HostRows searched{copy.data() - span.begin, rows};

  job.is_plan = true;
  const auto& operation = match_operation();
  const MatchChoice choice = choose_match_variant(runtime, job, searched, variant);
  job.index = build_index(runtime, choice.encoding, searched, job.distinct);
  return make_plan(runtime, {operation.name, operation.job_class(job)}, choice.variant.info.name,
                   job, operation.make(runtime, choice.variant, job));
}

}  // namespace clsift::core
