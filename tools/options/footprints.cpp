#include "options/footprints.hpp"

#include <fmt/format.h>

#include "io/read.hpp"
#include "options/axes.hpp"
#include "options/values.hpp"

namespace clsift::options {
namespace {

// The offsets that are at most the radius long.
io::Array ball_of(const Arguments& arguments, std::string_view radius_text, int dimensions) {
  const int longest = (dimensions == 2 ? CLSIFT_MAX_WINDOW_SIDE : CLSIFT_MAX_VOLUME_SIDE) / 2;
  const std::optional<double> radius = to_number<double>(radius_text);
  if (!radius || !(*radius >= 0 && *radius < longest + 1))
    refuse(arguments, "--footprint", fmt::format("of a radius from 0 to {}", longest));
  const auto reach = static_cast<std::int64_t>(*radius);
  const std::int64_t side = 2 * reach + 1;
  const Layout layout(DType::uint8, std::vector(dimensions, side));
  io::Array cells{io::allocate(layout.bytes()), layout};
  for (std::int64_t cell = 0; cell < layout.size(); ++cell) {
    std::int64_t squares = 0;
    for (std::int64_t rest = cell, d = 0; d < dimensions; ++d, rest /= side)
      squares += (rest % side - reach) * (rest % side - reach);
    cells.memory.as<std::uint8_t>()[cell] =
        static_cast<double>(squares) <= *radius * *radius ? 1 : 0;
  }
  return cells;
}

io::Array cells_in_file(const std::string& path) {
  const io::Array file = io::read_array(path, io::for_second_file({}));
  const Layout layout(DType::uint8, file.layout.shape());
  io::Array cells{io::allocate(layout.bytes()), layout};
  io::visit_dtype(file.layout.dtype(), [&]<class T>(T) {
    for (std::int64_t cell = 0; cell < layout.size(); ++cell) {
      const T value = file.memory.as<T>()[io::element_offset(file.layout, cell)];
      if (value != 0 && value != 1)
        wrong_call(fmt::format("--footprint {} holds {}; each cell must be 0 or 1", path, value));
      cells.memory.as<std::uint8_t>()[cell] = value == 1 ? 1 : 0;
    }
  });
  return cells;
}

io::Array read_footprint(const Arguments& arguments) {
  const std::string& text = arguments.text("--footprint");
  for (const auto& [name, dimensions] :
       {std::pair<std::string_view, int>{"disc:", 2}, {"ball:", 3}}) {
    if (text.starts_with(name)) return ball_of(arguments, text.substr(name.size()), dimensions);
  }
  return cells_in_file(text);
}

// Sets the last `count` entries.
template <class Number, std::size_t Axes>
void read_list(const Arguments& arguments, std::string_view flag, char separator, std::size_t count,
               const std::array<const char*, 3>& forms, std::array<Number, Axes>& list) {
  const std::vector<std::string> parts = split(arguments.text(flag), separator);
  for (std::size_t i = 0; i < count; ++i) {
    const auto number = parts.size() == count ? to_number<Number>(parts[i]) : std::nullopt;
    if (!number) refuse(arguments, flag, forms.at(count - 1));
    list.at(Axes - count + i) = *number;
  }
}

}  // namespace

template <std::size_t Axes>
OwnFootprintOptions<Axes> read_window(const Arguments& arguments) {
  OwnFootprintOptions<Axes> options;
  const std::string_view flag = at_most_one(arguments, {"--window", "--footprint"});
  if (flag.empty()) wrong_call("--window is required, or --footprint");
  if (flag == "--window") {
    read_list(arguments, flag, 'x', Axes, {"", "HxW, such as 5x5", "DxHxW, such as 3x3x3"},
              options.window);
  } else {
    const io::Array cells = read_footprint(arguments);
    options.cells = cells.memory;
    options.footprint = cells.view();
  }
  const std::size_t count = options.sides().size();
  if (count < 1 || count > Axes) {
    wrong_call(fmt::format("--footprint {} has {} dimensions; {} takes 1 to {}",
                           arguments.text(flag), count, arguments.command, Axes));
  }
  if (arguments.has("--before")) {
    read_list(arguments, "--before", 'x', count,
              {"one number", "AxB, such as 2x0", "AxBxC, such as 0x2x2"}, options.before.emplace());
  }
  if (arguments.has("--axes")) {
    read_list(arguments, "--axes", ',', count,
              {"one axis, such as 0", "two axes, such as 0,1", "three axes, such as 0,1,2"},
              options.axes);
  }
  return options;
}

template <std::size_t Axes>
void settle_axes(const Arguments& arguments, const Layout& input, bool is_table,
                 FootprintOptions<Axes>& options) {
  if (arguments.has("--axes")) return;
  if (is_table && options.sides().size() == 1) options.axes.back() = 0;
  if (!is_table) require_plain_axes(input, options.sides());
}

template OwnFootprintOptions<2> read_window(const Arguments&);
template OwnFootprintOptions<3> read_window(const Arguments&);
template void settle_axes(const Arguments&, const Layout&, bool, Filter2dOptions&);
template void settle_axes(const Arguments&, const Layout&, bool, Filter3dOptions&);

}  // namespace clsift::options
