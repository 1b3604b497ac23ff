// From the binary of NVIDIA's OpenCL to what CUDA's driver loads.
#include "runtime/cuda/ptx.hpp"

#include <doctest/doctest.h>

#include "support/targets.hpp"

using namespace clsift;
using namespace clsift::test;

namespace {

const std::string kBinary = R"(.version 9.0
.target sm_90, texmode_independent
.address_size 64
.entry twice(
	.param .u64 .ptr .global .align 4 twice_param_0,
	.param .u64 .ptr .shared .align 8 twice_param_1,
	.param .align 8 .b8 twice_param_2[144],
	.param .u32 twice_param_10
)
.reqntid 128, 1, 1
{
	ld.param.u64 	%rd7, [twice_param_1];
	ld.param.u32 	%r2, [twice_param_10];
	mov.u32 %r1, %ctaid.x;
	ret;
}
.metadata_section {
}
)";

std::string with(const std::string& part, const std::string& other) {
  return std::string(kBinary).replace(kBinary.find(part), part.size(), other);
}

}  // namespace

TEST_CASE("PTX loses what only OpenCL knows, and finds its local memory") {
  const core::cuda::Ptx ptx = core::cuda::for_cuda(kBinary + '\0');
  CHECK(ptx.kernels.size() == 1);
  CHECK(ptx.kernels.at("twice") == std::vector<std::size_t>{8, 8, 144, 4});
  CHECK(ptx.text == R"(.version 9.0
.target sm_90
.address_size 64
.extern .shared .align 16 .b8 clsift_local[];
.entry twice(
	.param .u64 twice_param_0,
	.param .u64 twice_param_1,
	.param .align 8 .b8 twice_param_2[144],
	.param .u32 twice_param_10
)
.reqntid 128, 1, 1
{
	ld.param.u64 	%rd7, [twice_param_1];
{ .reg .u64 start; mov.u64 start, clsift_local; add.u64 %rd7, %rd7, start; }
	ld.param.u32 	%r2, [twice_param_10];
	mov.u32 %r1, %ctaid.x;
	ret;
}
)");
}

TEST_CASE("PTX that might mean something else to CUDA is refused") {
  const auto check_unknown = [](const std::string& binary, const std::string& words) {
    check_refused([&] { core::cuda::for_cuda(binary); }, words, Status::unsupported);
  };
  check_unknown(with("%ctaid.x", "%envreg3"), "mov.u32 %r1, %envreg3;");
  check_unknown(with(".global .align 4", ".const .align 4"), ".const");
  check_unknown(with(".u32 twice_param_10", ".texref twice_param_10"), ".texref");
  check_unknown(with("ld.param.u64 \t%rd7, [twice_param_1]", "mov.b64 %rd7, twice_param_1"),
                "mov.b64");
  check_unknown(with("twice(\n", "twice(.param .u32 one,\n"), ".entry");
  check_unknown(with("address_size 64", "address_size 32"), "not 64-bit PTX");
  check_unknown("\177ELF", "not 64-bit PTX");
}
