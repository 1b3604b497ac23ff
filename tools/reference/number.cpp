#include "reference/number.hpp"

#include <fmt/core.h>

#include <cmath>
#include <ostream>

namespace clsift::reference {

bool Number::is_nan() const { return std::isnan(nearest_); }

std::string Number::text() const {
  if (rest_ == 0) return fmt::format("{}", nearest_);
  return nearest_ < 0 ? std::to_string(static_cast<std::int64_t>(*this))
                      : std::to_string(static_cast<std::uint64_t>(*this));
}

std::ostream& operator<<(std::ostream& stream, const Number& number) {
  return stream << number.text();
}

}  // namespace clsift::reference
