// Reads the fields of a Python task by their names.
#pragma once

#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <clsift/clsift.hpp>

#include "module.hpp"

namespace clsift::python {

template <class Element>
using RangeArray = nb::ndarray<Element, nb::shape<-1, 2>, nb::c_contig, nb::device::cpu>;

// Python holds a choice as its name. _arguments.py has the same lists, as types.
template <class Choice>
using Named = std::pair<std::string_view, Choice>;
template <class Choice>
inline constexpr std::nullptr_t kNames{};
template <>
inline constexpr Named<Center> kNames<Center>[] = {{"median", Center::median},
                                                   {"mean", Center::mean}};
template <>
inline constexpr Named<Closed> kNames<Closed>[] = {{"right", Closed::right},
                                                   {"left", Closed::left},
                                                   {"both", Closed::both},
                                                   {"neither", Closed::neither}};
template <>
inline constexpr Named<Edge> kNames<Edge>[] = {
    {"reflect", Edge::reflect}, {"mirror", Edge::mirror},     {"nearest", Edge::nearest},
    {"wrap", Edge::wrap},       {"constant", Edge::constant}, {"shrink", Edge::shrink},
    {"valid", Edge::valid},     {"hold", Edge::hold}};
template <>
inline constexpr Named<NanRule> kNames<NanRule>[] = {{"propagate", NanRule::propagate},
                                                     {"omit", NanRule::omit}};
template <>
inline constexpr Named<Noise> kNames<Noise>[] = {
    {"residual", Noise::residual}, {"difference", Noise::difference}, {"window", Noise::window}};
template <>
inline constexpr Named<Output> kNames<Output>[] = {{"any", Output::any},
                                                   {"count", Output::count},
                                                   {"first", Output::first},
                                                   {"hits", Output::hits},
                                                   {"events", Output::events}};
template <>
inline constexpr Named<QuantileMethod> kNames<QuantileMethod>[] = {
    {"linear", QuantileMethod::linear},
    {"lower", QuantileMethod::lower},
    {"higher", QuantileMethod::higher},
    {"nearest", QuantileMethod::nearest},
    {"midpoint", QuantileMethod::midpoint},
    {"hazen", QuantileMethod::hazen},
    {"weibull", QuantileMethod::weibull},
    {"median_unbiased", QuantileMethod::median_unbiased},
    {"normal_unbiased", QuantileMethod::normal_unbiased},
    {"interpolated_inverted_cdf", QuantileMethod::interpolated_inverted_cdf}};
template <>
inline constexpr Named<Side> kNames<Side>[] = {
    {"above", Side::above}, {"below", Side::below}, {"both", Side::both}};
template <>
inline constexpr Named<Spread> kNames<Spread>[] = {{"std", Spread::std}, {"mad", Spread::mad}};
template <>
inline constexpr Named<Ties> kNames<Ties>[] = {
    {"average", Ties::average}, {"min", Ties::min}, {"max", Ties::max}};

template <class Choice>
Choice named(std::string_view name) {
  for (const auto& [its_name, choice] : kNames<Choice>) {
    if (its_name == name) return choice;
  }
  throw std::invalid_argument("the library has no choice named " + std::string(name));
}

template <class Field>
void assign(Field& field, nb::handle value) {
  if constexpr (std::is_enum_v<Field>) {
    field = named<Field>(nb::cast<std::string_view>(value));
  } else {
    field = nb::cast<Field>(value);
  }
}

template <class Field>
void assign(std::optional<Field>& field, nb::handle value) {
  assign(field.emplace(), value);
}

// None leaves the field at its default.
template <class Field>
void read(nb::handle task, const char* name, Field& field) {
  const nb::object value = task.attr(name);
  if (!value.is_none()) assign(field, value);
}

}  // namespace clsift::python
