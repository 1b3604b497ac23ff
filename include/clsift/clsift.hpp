// The whole C++ API of clsift: a header-only layer on the C API, whose header gives the details.
#pragma once

#include <clsift/array.hpp>
#include <clsift/buffer.hpp>
#include <clsift/clip.hpp>
#include <clsift/context.hpp>
#include <clsift/detect.hpp>
#include <clsift/doubts.hpp>
#include <clsift/error.hpp>
#include <clsift/filter.hpp>
#include <clsift/filter2d.hpp>
#include <clsift/match.hpp>
#include <clsift/outliers.hpp>
#include <clsift/plan.hpp>
#include <clsift/program.hpp>
#include <clsift/sort.hpp>
#include <clsift/statistic.hpp>
#include <clsift/stats.hpp>
#include <clsift/times.hpp>
