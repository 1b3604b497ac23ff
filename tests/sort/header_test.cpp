// The device-side headers, in kernels such as users write.
#include <doctest/doctest.h>

#include <array>
#include <clsift/program.hpp>
#include <memory>

#include "cases.hpp"
#include "reference/sort.hpp"
#include "runtime/arrays/dtypes.hpp"
#include "runtime/runtime.hpp"

namespace clsift::test {
namespace {

// Sorts two rows of `count` keys, one in each work-group.
constexpr const char* kSource = R"(
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#include "clsift/group_sort.h"
#include "clsift/private_sort.h"

kernel void sort_rows(global KEY* keys, global VALUE* values, uint count, int direction) {
  local KEY local_keys[CAPACITY];
  local VALUE local_values[CAPACITY];
  local ulong scratch[CLSIFT_GROUP_SORT_PAIRS_SCRATCH(KEY, VALUE, CAPACITY)];
  const bool first = get_local_id(0) + get_local_id(1) + get_local_id(2) == 0;
  keys += get_group_id(0) * count;
  values += get_group_id(0) * count;
#ifdef PRIVATE
#ifdef IN_LOCAL
  local KEY* own = local_keys;
#else
  KEY own[CAPACITY];
#endif
  for (int i = 0; i < CAPACITY; ++i) own[i] = keys[i];
  CLSIFT_PRIVATE_SORT(KEY, own, CAPACITY, direction);
  for (int i = 0; i < CAPACITY; ++i) keys[i] = own[i];
#else
  for (uint i = 0; first && i < count; ++i) {
    local_keys[i] = keys[i];
    local_values[i] = values[i];
  }
#ifdef PAIRS
  CLSIFT_GROUP_SORT_PAIRS(KEY, VALUE, local_keys, local_values, COUNT, direction, scratch);
#else
  CLSIFT_GROUP_SORT(KEY, local_keys, COUNT, direction, scratch);
#endif
  for (uint i = 0; first && i < count; ++i) {
    keys[i] = local_keys[i];
    values[i] = local_values[i];
  }
#endif
}
)";

using GroupShape = std::array<std::size_t, 3>;

class UserKernel {
 public:
  // `flags` says which sort: -DPRIVATE, or else -DCOUNT=... and perhaps -DPAIRS.
  UserKernel(const Context& context, DType key, DType value, int capacity, const std::string& flags)
      : context_(context),
        key_(key),
        value_(value),
        flags_(flags + " -DKEY=" + core::kernel_type(key) + " -DVALUE=" + core::kernel_type(value) +
               " -DCAPACITY=" + std::to_string(capacity)),
        program_(context, kSource, flags_ + " -Werror"),
        kernel_(clCreateKernel(program_.get(), "sort_rows", nullptr), clReleaseKernel) {}

  void check(cl_uint count, GroupShape shape, Random& random) const {
    // A device with small work-groups gets the largest of this kind that it can run.
    const auto most = static_cast<std::size_t>(runtime_of(context_).device().max_group_size);
    if (shape[0] * shape[1] * shape[2] > most) shape = {most, 1, 1};
    INFO(flags_, ", count ", count, ", group ", shape[0], "x", shape[1], "x", shape[2]);
    const cl_int direction = random.chance(0.5) ? 1 : 0;
    Array keys(key_, {2, count});
    Array values(value_, {2, count});
    fill_with_hard_keys(keys, random);
    fill_randomly(values, random);
    Array sorted_keys = keys;
    Array sorted_values = values;
    launch(sorted_keys, sorted_values, count, direction, shape);

    SortArrays<ConstView> arrays{.keys = keys.view(), .sorted_keys = sorted_keys.view()};
    if (flags_.find("PAIRS") != std::string::npos) {
      arrays.values = values.view();
      arrays.sorted_values = sorted_values.view();
    }
    for (const int row : {0, 1}) {
      CHECK(reference::sort_mistake(arrays, row, {.descending = direction != 0}) == "");
    }
  }

 private:
  void launch(Array& keys, Array& values, cl_uint count, cl_int direction,
              const GroupShape& shape) const {
    const auto bytes_of = [](Array& array) {
      return std::span(static_cast<std::byte*>(array.view().data()), array.layout().bytes());
    };
    const Buffer key_buffer(context_, keys.layout().bytes());
    const Buffer value_buffer(context_, values.layout().bytes());
    key_buffer.write(bytes_of(keys));
    value_buffer.write(bytes_of(values));
    const std::array buffers{key_buffer.get(), value_buffer.get()};
    for (const int i : {0, 1}) clSetKernelArg(kernel_.get(), i, sizeof(cl_mem), &buffers.at(i));
    clSetKernelArg(kernel_.get(), 2, sizeof count, &count);
    clSetKernelArg(kernel_.get(), 3, sizeof direction, &direction);
    const GroupShape global{2 * shape[0], shape[1], shape[2]};
    REQUIRE(clEnqueueNDRangeKernel(context_.queue(), kernel_.get(), 3, nullptr, global.data(),
                                   shape.data(), 0, nullptr, nullptr) == CL_SUCCESS);
    key_buffer.read(bytes_of(keys));
    value_buffer.read(bytes_of(values));
  }

  Context context_;
  DType key_;
  DType value_;
  std::string flags_;
  Program program_;
  std::shared_ptr<_cl_kernel> kernel_;
};

// The headers ask the compiler, not the library, so a CPU that poses as a GPU would add nothing.
template <class Body>
void on_each_device(Body body) {
  on_each_target([&](const Target& target) {
    Random random(4);
    if (target.emulation.empty() || &target == &targets().front()) body(target.context, random);
  });
}

// On a CPU also the form for GPUs, which `form` then asks for.
template <class Body>
void in_each_form(Body body) {
  on_each_device([&](const Context& context, Random& random) {
    body(context, random, "");
    if (context.device().kind == DeviceKind::cpu)
      body(context, random, " -DCLSIFT_DETAIL_ON_CPU=0");
  });
}

DType widest_float(const Context& context) {
  return skips_type(context, DType::float64) ? DType::int64 : DType::float64;
}

}  // namespace

TEST_CASE("a 16 by 16 group sorts 256 and 768 pairs") {
  in_each_form([](const Context& context, Random& random, const std::string& form) {
    for (const int count : {256, 768}) {
      const UserKernel kernel(context, DType::float32, DType::uint32, count,
                              "-DPAIRS -DCOUNT=" + std::to_string(count) + form);
      for (int draw = 0; draw < 20; ++draw) kernel.check(count, {16, 16, 1}, random);
    }
  });
}

TEST_CASE("a group of any shape sorts any count") {
  in_each_form([](const Context& context, Random& random, const std::string& form) {
    const auto check_counts = [&](const UserKernel& kernel, const GroupShape& shape) {
      for (const int count : {0, 1, 2, 8, 9, 16, 17, 64, 127, 600})
        kernel.check(count, shape, random);
      for (int draw = 0; draw < 20; ++draw) kernel.check(random.between(0, 600), shape, random);
    };
    const UserKernel wide(context, widest_float(context), DType::int64, 600,
                          "-DPAIRS -DCOUNT=count" + form);
    check_counts(wide, {1, 1, 1});
    check_counts(wide, {3, 5, 2});
    check_counts({context, DType::int8, DType::int16, 600, "-DPAIRS -DCOUNT=count" + form},
                 {7, 1, 1});
    check_counts({context, DType::uint16, DType::int32, 600, "-DCOUNT=count" + form}, {64, 1, 1});
    check_counts({context, widest_float(context), DType::int32, 600, "-DCOUNT=count" + form},
                 {4, 1, 1});
    for (const char* flags : {"-DCOUNT=count", "-DPAIRS -DCOUNT=count"}) {
      const UserKernel floats(context, DType::float32, DType::int32, 600, flags + form);
      for (const GroupShape& shape : {GroupShape{1, 33, 1}, {2, 1, 1}, {16, 16, 1}, {1, 1, 5}}) {
        check_counts(floats, shape);
      }
    }
  });
}

TEST_CASE("a work-item sorts its private array") {
  on_each_device([](const Context& context, Random& random) {
    const auto check = [&](DType dtype, int count, const std::string& flags = "-DPRIVATE") {
      const UserKernel kernel(context, dtype, DType::int32, count, flags);
      for (int draw = 0; draw < 30; ++draw) kernel.check(count, {1, 1, 1}, random);
    };
    check(DType::float32, 9);
    check(DType::int8, 1);
    check(DType::uint16, 33);
    check(widest_float(context), 16);
    // Elsewhere these are the same network, and take long to compile.
    if (context.device().kind != DeviceKind::cpu) return;
    check(DType::float32, 256);
    check(DType::int8, 25);
    check(widest_float(context), 200);
    check(DType::float32, 131, "-DPRIVATE -DIN_LOCAL");
  });
}

TEST_CASE("the headers need none of GNU's extensions") {
  on_each_device([](const Context& context, Random& random) {
    for (const std::string flags : {"-DPAIRS -DCOUNT=20", "-DPRIVATE"}) {
      UserKernel(context, DType::float32, DType::int32, 20, flags + " -DCLSIFT_DETAIL_HAS_GNU=0 -w")
          .check(20, {1, 1, 1}, random);
    }
  });
}

TEST_CASE("each header sorts a few keys" * doctest::test_suite("smoke")) {
  on_each_device([](const Context& context, Random& random) {
    UserKernel(context, DType::float32, DType::int32, 45, "-DPAIRS -DCOUNT=count")
        .check(45, {4, 4, 1}, random);
    for (const int count : {9, 30})
      UserKernel(context, DType::float32, DType::int32, count, "-DPRIVATE")
          .check(count, {1, 1, 1}, random);
  });
}

TEST_CASE("the headers include only each other, and define only names of their own") {
  const std::vector<DeviceHeader> headers = device_headers();
  CHECK(headers.size() == 5);
  for (const DeviceHeader& header : headers) {
    for (const auto& [directive, prefix] :
         {std::pair<std::string_view, std::string_view>{"#include ", "\"clsift/"},
          {"#define ", "CLSIFT_"}}) {
      for (std::size_t at = header.text.find(directive); at != std::string::npos;
           at = header.text.find(directive, at + 1)) {
        CHECK(header.text.substr(at + directive.size()).starts_with(prefix));
      }
    }
  }
}

}  // namespace clsift::test
