#include "match/launcher.hpp"

#include <algorithm>

#include "search/split.hpp"

namespace clsift::core::match {
namespace {

using std::int64_t;

constexpr int64_t kWordBytes = sizeof(cl_uint);
constexpr int64_t kTermBytes = sizeof(cl_uint2);
// A team on a GPU reads one cache line of a plane at a time.
constexpr int64_t kTeamWords = 32;
// The words that a work-item on a GPU can hold without spilling registers.
constexpr int64_t kGpuRegisterWords = 64;
constexpr int64_t kGpuLanes = 4;
constexpr int64_t kCpuGroup = 32;
// More code than this is not worth its time to compile.
constexpr int64_t kMaxUnrolledWork = 256;
constexpr int64_t kMaxUnrolledStepTerms = 8;
// A job of more units goes through the rows in several passes, which bounds the workspace.
constexpr int64_t kMaxUnitsInPass = 1 << 20;
// Segments grow rather than exceed these.
constexpr int64_t kMaxSegmentsInPass = 1 << 14;
constexpr int64_t kMaxPasses = 128;

// The compile-time shape of the search.
struct Shape {
  int64_t terms = 1;
  int64_t lanes = 1;
  int64_t team = 1;
  int64_t group = 1;
};

Shape shape_of(const Device& device, const Job& job, const Method& method,
               const Settings& settings) {
  Shape shape;
  shape.terms = job.queries().length;
  if (method.encoding == Encoding::row_sets) {
    shape.terms = std::min(shape.terms, ceil_div(job.distinct, values_per_plane(method.encoding)));
  }
  shape.terms = std::max<int64_t>(shape.terms, 1);
  if (method.uses_vectors) shape.lanes = settings.at("lanes");
  if (device.vector_cpu) {
    shape.group = device.group_size(kCpuGroup);
    return shape;
  }
  const int64_t vectors_held =
      method.encoding == Encoding::columns ? job.rows().length : shape.terms;
  const int64_t room = floor_power_of_two(kGpuRegisterWords / std::max<int64_t>(vectors_held, 1));
  shape.lanes = std::min({shape.lanes, kGpuLanes, room});
  shape.group = device.group_size(settings.at("group"), kTallyBytes);
  // A team would have nothing to share out in so few rows.
  const bool is_tiny = job.row_count() <= kTeamWords / 2 * rows_per_word(method.encoding);
  if (!is_tiny) shape.team = std::min(kTeamWords / shape.lanes, shape.group);
  return shape;
}

Kernel prepare_kernel(const Runtime& runtime) {
  const int64_t group = runtime.device().group_size(128);
  return Program(runtime, "match/prepare.cl", Defines().set("GROUP_SIZE", group))
      .kernel("prepare", group);
}

class MatchLauncher : public BatchLauncher {
 public:
  MatchLauncher(const Runtime& runtime, const Job& job, const Method& method,
                const Settings& settings)
      : job_(job),
        encoding_(method.encoding),
        shape_(shape_of(runtime.device(), job, method, settings)),
        segment_rows_(settings.at("segment") * rows_per_word(encoding_)),
        ranges_(job.ranges() ? job.ranges()->for_kernel() : shared::Rows{}),
        result_(job.result().for_kernel()),
        prepare_(prepare_kernel(runtime)),
        search_(search_program(runtime, job, method, settings).kernel("search", shape_.group)),
        combiner_(runtime, ceil_div(job.row_count(), segment_rows_)) {
    const int64_t queries = job.queries().count();
    const int64_t segments = std::min(ceil_div(job.row_count(), segment_rows_), kMaxSegmentsInPass);
    const int64_t units = std::min(std::min(queries, kMaxUnitsInPass) * segments, kMaxUnitsInPass);
    terms_ = workspace_.add(queries * shape_.terms * kTermBytes);
    tallies_ = workspace_.add(segments > 1 ? units * kTallyBytes : 0);
  }

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem workspace) const override {
    const int64_t queries = job_.queries().count();
    // Between them, the smallest and the largest batch need every kernel.
    if (chain.is_rehearsal())
      enqueue_batch(chain, buffers, workspace, std::min<int64_t>(queries, 1));
    enqueue_batch(chain, buffers, workspace, queries);
  }

  void enqueue_batch(Chain& chain, const Buffers& buffers, DeviceMem workspace,
                     int64_t queries) const override {
    if (queries == 0) return;
    const Index& index = *job_.index;
    chain.launch(prepare_, ceil_div(queries * shape_.terms, prepare_.group_size), queries,
                 buffers[kQueries], job_.queries(), index.dictionary.mem(), index.entries,
                 static_cast<std::uint32_t>(values_per_plane(encoding_)), index.spare_key,
                 static_cast<std::int32_t>(shape_.terms), workspace + terms_);

    const int64_t rows = job_.row_count();
    const int64_t segments = std::clamp<int64_t>(kMaxUnitsInPass / queries, 1, kMaxSegmentsInPass);
    const int64_t passes = segments == kMaxSegmentsInPass ? 1 : kMaxPasses;
    const int64_t segment_length =
        std::min(round_up(std::max<int64_t>(ceil_div(rows, segments * passes), 1), segment_rows_),
                 kMaxSegmentLength);
    Split split(queries, job_.output);
    split.team = static_cast<std::int32_t>(shape_.team);
    split.teams = static_cast<std::int32_t>(shape_.group / shape_.team);
    split.lines_first = 1;
    for (int64_t done = 0; done == 0 || done < rows; done += segments * segment_length) {
      split.cut(std::min(segments * segment_length, rows - done), segment_length);
      split.origin = job_.begin + done;
      split.carry = job_.carry || done > 0 ? 1 : 0;
      chain.launch(search_, split.groups(), split,
                   index.planes.mem() + done / rows_per_word(encoding_) * kWordBytes,
                   index.pitch / shape_.lanes, workspace + terms_, buffers[kRanges], ranges_,
                   workspace + tallies_, buffers[kOutput], result_);
      combiner_.enqueue(chain, split, workspace + tallies_, buffers[kOutput], result_);
    }
  }

 private:
  Job job_;
  Encoding encoding_;
  Shape shape_;
  int64_t segment_rows_;
  shared::Rows ranges_;
  shared::Rows result_;
  Kernel prepare_;
  Kernel search_;
  Combiner combiner_;
  int64_t terms_ = 0;
  int64_t tallies_ = 0;
};

}  // namespace

bool is_shipped_for_its_sizes(const Job& job, Encoding encoding) {
  constexpr int64_t kMostTerms = 7;
  const int64_t terms = job.queries().length;
  return encoding == Encoding::value_sets && terms <= kMostTerms && job.at_least <= terms;
}

Program search_program(const Runtime& runtime, const Job& job, const Method& method,
                       const Settings& settings) {
  const Shape shape = shape_of(runtime.device(), job, method, settings);
  const bool by_columns = method.encoding == Encoding::columns;
  const int64_t row_values = by_columns ? std::max<int64_t>(job.rows().length, 1) : 1;
  const int64_t least_shared = std::min<int64_t>(job.at_least, CLSIFT_MAX_MATCH_VALUES + 1);
  const bool unrolls_terms = shape.terms * row_values <= kMaxUnrolledWork;
  const bool unrolls_steps = !by_columns && shape.terms <= kMaxUnrolledStepTerms;
  Defines defines;
  if (is_shipped_for_its_sizes(job, method.encoding)) {
    defines.set("TERMS", shape.terms)
        .set("LEAST_SHARED", least_shared)
        .set("MOST_TERMS", shape.terms)
        .set("UNROLL_STEPS", unrolls_steps);
  } else {
    defines.fold("TERMS", shape.terms)
        .fold("LEAST_SHARED", least_shared)
        .narrow("MOST_TERMS", shape.terms, int{CLSIFT_MAX_MATCH_VALUES})
        .narrow("UNROLL_STEPS", unrolls_steps, false);
  }
  return {runtime, method.file,
          defines.fold("ROW_VALUES", row_values)
              .narrow("MOST_ROW_VALUES", row_values, int{CLSIFT_MAX_MATCH_VALUES})
              .narrow("UNROLL_TERMS", unrolls_terms, false)
              .set("ROWS_PER_WORD", rows_per_word(method.encoding))
              .set("LANES", shape.lanes)
              .set("VECTOR_CPU", runtime.device().vector_cpu)
              .set("TEAMWORK", shape.team > 1)
              .set("TEAM", shape.team)
              .set("GROUP_SIZE", shape.group)};
}

std::vector<Parameter> parameters() {
  return {{"lanes", {8, 16, 4, 1}, kInProgram},
          {"segment", {512, 128, 256, 1024, 2048}},
          {"group", {128, 64, 256}}};
}

std::unique_ptr<Launcher> make_launcher(const Runtime& runtime, const Job& job,
                                        const Method& method, const Settings& settings) {
  return std::make_unique<MatchLauncher>(runtime, job, method, settings);
}

}  // namespace clsift::core::match
