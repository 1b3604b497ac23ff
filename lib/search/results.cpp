#include "search/results.hpp"

#include <array>

namespace clsift::core {
namespace {

std::int64_t get(Output output, const HostRows& results, std::int64_t line) {
  const std::byte* place = results.at(line);
  if (output == Output::any) return *place != std::byte{0} ? 1 : 0;
  return *reinterpret_cast<const std::int64_t*>(place);
}

void set(Output output, const HostRows& results, std::int64_t line, std::int64_t value) {
  std::byte* place = results.at(line);
  if (output == Output::any) {
    *place = static_cast<std::byte>(value);
  } else {
    *reinterpret_cast<std::int64_t*>(place) = value;
  }
}

std::int64_t no_hit(Output output) { return output == Output::first ? -1 : 0; }

}  // namespace

Output checked_output(clsift_output output) {
  check_enum("output", output, CLSIFT_OUTPUT_ANY, CLSIFT_OUTPUT_EVENTS);
  return static_cast<Output>(output);
}

const char* name_of(Output output) {
  constexpr std::array kNames{"any", "count", "first", "hits", "events"};
  return kNames.at(static_cast<std::size_t>(output));
}

void clear_results(Output output, const HostRows& results) {
  const std::int64_t lines = results.rows.count();
  for (std::int64_t line = 0; line < lines; ++line) set(output, results, line, no_hit(output));
}

bool all_settled(Output output, const HostRows& results) {
  if (output == Output::count) return false;
  const std::int64_t lines = results.rows.count();
  for (std::int64_t line = 0; line < lines; ++line) {
    if (get(output, results, line) == no_hit(output)) return false;
  }
  return true;
}

void add_results(Output output, const HostRows& piece, std::int64_t origin, const HostRows& total) {
  const std::int64_t lines = piece.rows.count();
  for (std::int64_t line = 0; line < lines; ++line) {
    const std::int64_t before = get(output, total, line);
    const std::int64_t own = get(output, piece, line);
    if (output == Output::any) set(output, total, line, before | own);
    if (output == Output::count) set(output, total, line, before + own);
    if (output == Output::first && before < 0 && own >= 0) {
      set(output, total, line, origin + own);
    }
  }
}

}  // namespace clsift::core
