#include "reference/bits.hpp"

#include <cstring>

#include "reference/row.hpp"

namespace clsift::reference {

std::uint64_t saturated_bits(double value, DType dtype) {
  return with_type(dtype, [&]<class T>(T element) {
    element = std::is_integral_v<T> ? saturated<T>(value) : static_cast<T>(value);
    std::uint64_t bits = 0;
    std::memcpy(&bits, &element, sizeof element);
    return bits;
  });
}

double value_of(std::uint64_t bits, DType dtype) {
  return with_type(dtype, [&](auto value) {
    std::memcpy(&value, &bits, sizeof value);
    return static_cast<double>(value);
  });
}

}  // namespace clsift::reference
