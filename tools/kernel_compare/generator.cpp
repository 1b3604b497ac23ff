#include "kernel_compare/generator.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>

#include "io/array.hpp"
#include "kernel_compare/parallel.hpp"
#include "kernel_compare/sample.hpp"

namespace clsift::compare {
namespace {

constexpr std::int64_t kChunk = 1 << 16;

double unit_interval(std::uint64_t bits) {
  return static_cast<double>(static_cast<std::int64_t>(bits >> 11)) * 0x1p-53;
}

// Where a value lies in its range, in units of 2^-64.
std::uint64_t level(const Recipe& recipe, std::uint64_t index, std::uint64_t sorted_step) {
  constexpr std::uint64_t kQuarter = std::uint64_t{1} << 62;
  switch (recipe.pattern) {
    case Pattern::sorted: return index * sorted_step;
    case Pattern::constant: return 3 * kQuarter;
    case Pattern::two_valued: return (random_bits(recipe.seed, index) % 2 * 2 + 1) * kQuarter;
    default: return random_bits(recipe.seed, index);
  }
}

template <class T>
T value_at(const Recipe& recipe, std::uint64_t index, std::uint64_t sorted_step) {
  const auto happens = [&](double rate, std::uint64_t stream) {
    return rate > 0 && unit_interval(random_bits(~recipe.seed - stream, index)) < rate;
  };
  if (happens(recipe.nan_rate, 0)) return std::numeric_limits<T>::quiet_NaN();
  const std::uint64_t place = level(recipe, index, sorted_step);
  if (const auto& band = recipe.band) {
    if (happens(band->hit_rate, 1)) return saturated<T>(band->hit);
    return saturated<T>(band->low + (band->high - band->low) * unit_interval(place));
  }
  if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(2 * unit_interval(place) - 1);
  } else {
    const auto value =
        static_cast<T>((place >> (64 - 8 * sizeof(T))) + std::numeric_limits<T>::min());
    return sizeof(T) == 8 && recipe.fits_float64 ? static_cast<T>(value >> (64 - 53)) : value;
  }
}

template <class T>
void fill_values(T* values, std::int64_t count, const Recipe& recipe) {
  const std::uint64_t sorted_step = ~std::uint64_t{0} / std::max<std::uint64_t>(count, 1);
  parallel_for((count + kChunk - 1) / kChunk, [=](std::int64_t chunk) {
    for (std::int64_t i = chunk * kChunk; i < std::min(count, (chunk + 1) * kChunk); ++i) {
      values[i] = value_at<T>(recipe, i, sorted_step);
    }
  });
}

void fill_draws(std::uint32_t* values, std::int64_t count, const Recipe& recipe) {
  const std::int64_t width = recipe.shape.back();
  parallel_for(width == 0 ? 0 : count / width, [&](std::int64_t line) {
    std::uint32_t* draw = values + line * width;
    const std::uint64_t seed = random_bits(recipe.seed, line);
    std::uint64_t tries = 0;
    for (std::int64_t i = 0; i < width;) {
      draw[i] = static_cast<std::uint32_t>(1 + random_bits(seed, tries++) % recipe.draw_from);
      if (i >= recipe.draw_from || std::find(draw, draw + i, draw[i]) == draw + i) ++i;
    }
  });
}

}  // namespace

HostArray Generator::make(const Recipe& recipe) {
  constexpr std::size_t kKept = 3;
  const Layout layout(recipe.dtype, recipe.shape);
  Recipe key = recipe;
  if (key.draw_from == 0) key.shape = {layout.size()};
  for (const auto& [known, memory] : recent_) {
    if (known == key) return {memory, layout};
  }
  if (recent_.size() == kKept) recent_.erase(recent_.begin());
  const auto memory = shared(io::reserve(layout.bytes()));
  if (recipe.draw_from != 0) {
    fill_draws(static_cast<std::uint32_t*>(memory.get()), layout.size(), recipe);
  } else {
    io::visit_dtype(recipe.dtype, [&](auto zero) {
      fill_values(static_cast<decltype(zero)*>(memory.get()), layout.size(), recipe);
    });
  }
  recent_.emplace_back(key, memory);
  return {memory, layout};
}

}  // namespace clsift::compare
