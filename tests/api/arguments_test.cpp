// Nulls, unknown enum values, and structs from older and newer callers, through the C API.
#include <doctest/doctest.h>

#include <cstring>

#include "api/trial.hpp"

namespace clsift::test {
namespace {

void check_both_forms_fail(const Trial& trial, const std::string& words,
                           clsift_status expected = CLSIFT_INVALID_ARGUMENT) {
  check_failed(trial.call(), words, expected);
  CHECK(trial.nothing_written());
  auto* plan = reinterpret_cast<clsift_plan*>(8);
  check_failed(trial.job.plan(trial.arguments, &plan), words, expected);
  CHECK(plan == nullptr);
}

template <class T>
void poke(std::vector<std::byte>& bytes, std::size_t offset, T value) {
  std::memcpy(bytes.data() + offset, &value, sizeof value);
}

// Cuts a struct, or adds zeros to it.
void resize_struct(std::vector<std::byte>& bytes, std::size_t size) {
  bytes.resize(size);
  poke(bytes, 0, size);
}

// What follows the shorter struct in memory is no part of it.
void shorten_struct(std::vector<std::byte>& bytes, std::size_t size) {
  const std::size_t whole = bytes.size();
  resize_struct(bytes, size);
  bytes.resize(whole, std::byte{0xFF});
}

void check_both_forms_work(Trial& trial) {
  trial.check_call();
  trial.prepare_launch();
  trial.check_launch();
}

}  // namespace

TEST_CASE("a null context, options, array or data pointer is refused by name") {
  on_each_job([](const Job& job, const Target& target) {
    Trial trial(job, target.context);
    const Arguments good = trial.arguments;
    trial.arguments.context = nullptr;
    check_both_forms_fail(trial, "context is null");
    trial.arguments = good;
    trial.arguments.options = nullptr;
    check_both_forms_fail(trial, "options is null");
    for (std::size_t i = 0; i < job.operands.size(); ++i) {
      if (job.operands[i].use == Operand::Use::launch_only) continue;
      trial.arguments = good;
      trial.arguments.arrays[i] = nullptr;
      trial.arguments.layouts[i] = nullptr;
      if (!job.operands[i].is_optional) check_both_forms_fail(trial, job.operands[i].name);

      Trial without_data(job, target.context);
      without_data.arrays[i].data = nullptr;
      check_failed(without_data.call(), job.operands[i].name + "'s data is null");
    }
    check_failed(job.plan(good, nullptr), "plan is null");
  });
}

TEST_CASE("a launch refuses nulls, and the plan of another operation") {
  PlanHandle other;
  on_each_job([&](const Job& job, const Target& target) {
    Trial trial(job, target.context);
    trial.prepare_launch();
    check_failed(job.enqueue(nullptr, trial.arguments, &trial.launch), "plan is null");
    check_failed(job.enqueue(trial.plan.get(), trial.arguments, nullptr), "launch is null");
    if (other) check_failed(job.enqueue(other.get(), trial.arguments, &trial.launch), job.name);
    other = trial.plan;
    trial.launch.wait_count = 1;
    check_failed(trial.enqueue(), "wait_list is null");
    check_failed(clsift_plan_workspace_bytes(trial.plan.get(), nullptr), "bytes is null");
    check_failed(clsift_plan_variant(trial.plan.get(), nullptr), "variant is null");
  });
}

TEST_CASE("an unknown enum value is refused by name") {
  on_each_job([](const Job& job, const Target& target) {
    for (const std::int32_t unknown : {-1, 99}) {
      for (const Job::Enum& field : job.enums) {
        Trial trial(job, target.context);
        poke(trial.job.options, field.offset, unknown);
        check_both_forms_fail(trial, field.name);
      }
    }
  });
}

TEST_CASE("a malformed layout is refused by name") {
  const std::vector<void (*)(clsift_layout&)> faults{
      [](clsift_layout& layout) { layout.dtype = 0; },
      [](clsift_layout& layout) { layout.dtype = 99; },
      [](clsift_layout& layout) { layout.ndim = -1; },
      [](clsift_layout& layout) { layout.ndim = CLSIFT_MAX_DIMENSIONS + 1; },
      [](clsift_layout& layout) { layout.shape[0] = -1; },
      [](clsift_layout& layout) { layout.shape[0] = INT64_MAX; },
      [](clsift_layout& layout) { layout.strides[0] = INT64_MIN; },
  };
  on_each_job([&](const Job& job, const Target& target) {
    for (std::size_t i = 0; i < job.operands.size(); ++i) {
      if (job.operands[i].use == Operand::Use::launch_only) continue;
      for (std::size_t fault = 0; fault < faults.size(); ++fault) {
        CAPTURE(fault);
        Trial trial(job, target.context);
        faults[fault](trial.arrays[i].layout);
        check_both_forms_fail(trial, job.operands[i].name);
      }
    }
  });
}

TEST_CASE("a caller built with shorter options gets the defaults of the rest") {
  on_each_job([](const Job& job, const Target& target) {
    Job older = job;
    shorten_struct(older.options, job.shorter_options);
    Trial trial(older, target.context);
    check_both_forms_work(trial);
  });
}

TEST_CASE("a caller built with longer options works, unless it sets a new field") {
  on_each_job([](const Job& job, const Target& target) {
    Job newer = job;
    resize_struct(newer.options, job.options.size() + 16);
    Trial trial(newer, target.context);
    check_both_forms_work(trial);
    newer.options.back() = std::byte{1};
    check_both_forms_fail(Trial(newer, target.context), "newer release", CLSIFT_UNSUPPORTED);
  });
}

TEST_CASE("a struct_size that was never set is refused") {
  on_each_job([](const Job& job, const Target& target) {
    for (const std::size_t size : {std::size_t{0}, SIZE_MAX}) {
      Trial trial(job, target.context);
      clsift_report report{.struct_size = size};
      check_failed(trial.call(&report), "report has the struct_size");
      poke(trial.job.options, 0, size);
      check_both_forms_fail(trial, "options has the struct_size");
    }
  });
}

TEST_CASE("a struct of arrays or of buffers may be longer, but not null, unsized or newer") {
  using Bytes = std::vector<std::byte>;
  on_each_job([](const Job& job, const Target& target) {
    if (!job.takes_structs) return;
    const auto check_all_fail = [&](void (*alter)(Bytes&), const std::string& words,
                                    clsift_status status = CLSIFT_INVALID_ARGUMENT) {
      Trial trial(job, target.context);
      trial.prepare_launch();
      trial.arguments.alter_struct = alter;
      check_both_forms_fail(trial, "arrays" + words, status);
      check_failed(trial.enqueue(), "buffers" + words, status);
    };
    check_all_fail([](Bytes& bytes) { bytes.clear(); }, " is null");
    check_all_fail([](Bytes& bytes) { poke(bytes, 0, std::size_t{0}); }, " has the struct_size");
    check_all_fail([](Bytes& bytes) { poke(bytes, 0, SIZE_MAX); }, " has the struct_size");
    check_all_fail(
        [](Bytes& bytes) {
          resize_struct(bytes, bytes.size() + 16);
          bytes.back() = std::byte{1};
        },
        "", CLSIFT_UNSUPPORTED);

    Trial trial(job, target.context);
    trial.arguments.alter_struct = [](Bytes& bytes) { resize_struct(bytes, bytes.size() + 16); };
    check_both_forms_work(trial);
  });
}

TEST_CASE("a shorter struct of arrays or of buffers lacks the last one") {
  on_each_job([](const Job& job, const Target& target) {
    if (!job.takes_structs) return;
    Trial trial(job, target.context);
    const auto cut_off = [&](std::size_t field) {
      trial.arguments.alter_struct = [=](auto& all) { shorten_struct(all, all.size() - field); };
    };
    Operand& last = trial.job.operands.back();
    trial.prepare_launch();
    cut_off(sizeof(clsift_mem));
    check_failed(trial.enqueue(), last.name + " has no buffer");
    cut_off(sizeof(void*));
    if (!last.is_optional) return check_both_forms_fail(trial, last.name);
    last.expected.clear();
    trial.check_call();
    CHECK(last.array.untouched());
  });
}

TEST_CASE("a shorter report is filled only as far as it goes, and a shorter launch works") {
  on_each_job([](const Job& job, const Target& target) {
    Trial trial(job, target.context);
    clsift_report report{.struct_size = offsetof(clsift_report, pieces), .pieces = 77};
    CHECK(trial.call(&report) == CLSIFT_OK);
    CHECK(report.variant != nullptr);
    CHECK(report.pieces == 77);

    trial.prepare_launch();
    trial.launch.struct_size = offsetof(clsift_launch, wait_count);
    trial.launch.wait_count = 77;
    trial.check_launch();
  });
}

TEST_CASE("the functions beside the operations refuse nulls and unknown values") {
  clsift_context* context = targets().front().context.get();
  auto info = detail::sized<clsift_device_info>();
  clsift_layout layout{};
  clsift_dtype dtype = 0;
  const std::int64_t length = 1;
  const char* text = nullptr;
  std::uint64_t bytes = 0;
  cl_program program = nullptr;
  const clsift_filter_options filter{.struct_size = sizeof filter, .window = 1};
  const auto outliers = detail::sized<clsift_outliers_options>();
  const Array array(DType::float32, {1});
  const Array hits(DType::int64, {1, 2});

  check_failed(clsift_layout_dense(CLSIFT_INT8, 1, nullptr, &layout), "shape is null");
  check_failed(clsift_layout_dense(CLSIFT_INT8, 1, &length, nullptr), "layout is null");
  check_failed(clsift_layout_dense(99, 1, &length, &layout), "99");
  check_failed(clsift_working_dtype(99, &dtype), "99");
  check_failed(clsift_working_dtype(CLSIFT_INT8, nullptr), "working is null");
  check_failed(clsift_device_count(nullptr), "count is null");
  check_failed(clsift_device_describe(0, nullptr), "info is null");
  check_failed(clsift_device_describe(999, &info), "index is 999");
  check_failed(clsift_context_create(nullptr, nullptr), "context is null");
  check_failed(clsift_context_device(nullptr, &info), "context is null");
  check_failed(clsift_context_device(context, nullptr), "info is null");
  check_failed(clsift_context_opencl(nullptr, nullptr, nullptr), "context is null");
  check_failed(clsift_context_warning(nullptr, 0, &text), "context is null");
  check_failed(clsift_context_warning(context, 0, nullptr), "warning is null");
  check_failed(clsift_plan_workspace_bytes(nullptr, &bytes), "plan is null");
  check_failed(clsift_plan_variant(nullptr, &text), "plan is null");
  check_failed(clsift_device_header(0, nullptr, &text), "name is null");
  check_failed(clsift_device_header(0, &text, nullptr), "text is null");
  check_failed(clsift_build_program(nullptr, "", nullptr, &program), "context is null");
  check_failed(clsift_build_program(context, nullptr, nullptr, &program), "source is null");
  check_failed(clsift_build_program(context, "", nullptr, nullptr), "program is null");
  check_failed(clsift_filter_output_layout(nullptr, &filter, &layout), "input is null");
  check_failed(clsift_filter_output_layout(array.layout().get(), nullptr, &layout), "options");
  check_failed(clsift_filter_output_layout(array.layout().get(), &filter, nullptr), "output");
  check_failed(clsift_outliers(context, array.view().get(), hits.view().get(), nullptr, nullptr,
                               nullptr, &outliers, nullptr),
               "baseline is null");
  clsift_context_destroy(nullptr);
  clsift_plan_destroy(nullptr);
}

TEST_CASE("contexts and device descriptions take shorter structs") {
  const clsift_context_options options{.struct_size = offsetof(clsift_context_options, queue),
                                       .device = targets().front().device.c_str(),
                                       .queue = reinterpret_cast<cl_command_queue>(8)};
  clsift_context* context = nullptr;
  REQUIRE(clsift_context_create(&options, &context) == CLSIFT_OK);
  clsift_device_info info{.struct_size = offsetof(clsift_device_info, name), .name = "mine"};
  CHECK(clsift_context_device(context, &info) == CLSIFT_OK);
  CHECK(info.id == targets().front().context.device().id);
  CHECK(std::string(info.name) == "mine");
  clsift_context_destroy(context);
}

}  // namespace clsift::test
