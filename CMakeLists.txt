cmake_minimum_required(VERSION 3.21)
project(clsift VERSION 1.0.0 LANGUAGES C CXX
        DESCRIPTION "OpenCL kernels for order statistics on batches of signals")

option(CLSIFT_BUILD_TOOLS "Build clsift and kernel-compare" ${PROJECT_IS_TOP_LEVEL})
option(CLSIFT_WERROR "Make warnings errors" ${PROJECT_IS_TOP_LEVEL})
set(CLSIFT_DATA_DIR "" CACHE PATH "The folder of real data sets, for the tests")

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests" ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
  endif()
  # The host code only steers the kernels, so -O3 would buy nothing but a longer build.
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

function(clsift_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra $<$<BOOL:${CLSIFT_WERROR}>:-Werror>)
endfunction()

add_subdirectory(lib)
if(CLSIFT_BUILD_TOOLS)
  add_subdirectory(tools)
endif()
if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING AND CLSIFT_BUILD_TOOLS)
  enable_testing()
  add_subdirectory(tests)
endif()
