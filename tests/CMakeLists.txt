find_package(doctest REQUIRED)

# Takes those out of the list that Windows cannot build: they fork, map pages or run a shell.
function(clsift_drop_posix_tests list)
  foreach(source IN LISTS ${list})
    file(STRINGS ${source} posix REGEX "^#include (<sys/|\"support/shell)")
    if(WIN32 AND posix)
      list(REMOVE_ITEM ${list} ${source})
    endif()
  endforeach()
  set(${list} ${${list}} PARENT_SCOPE)
endfunction()

# Tests spend their time in the OpenCL compiler, so optimising them would only slow the build.
add_compile_options(${clsift_unoptimised})

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
clsift_drop_posix_tests(support)
add_library(clsift_test_support STATIC ${support})
target_include_directories(clsift_test_support PUBLIC .)
target_link_libraries(clsift_test_support PUBLIC clsift_reference clsift_core OpenCL::OpenCL doctest::doctest)
target_compile_definitions(clsift_test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
clsift_precompile(clsift_test_support <doctest/doctest.h> <clsift/array.hpp> <clsift/plan.hpp>)
clsift_join_sources(clsift_test_support)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                            SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(support/shell.cpp PROPERTIES
                            COMPILE_DEFINITIONS CLSIFT_PROGRAM_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
set_source_files_properties(support/data.cpp PROPERTIES
                            COMPILE_DEFINITIONS CLSIFT_DATA_DIR="${CLSIFT_DATA_DIR}")

# Makes the program test_FOLDER of the present folder's sources, linked with the arguments too.
# Its usual run gets the folder's `usual_test_options`.
function(clsift_test_program)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  clsift_drop_posix_tests(sources)
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE ${ARGN} clsift_test_support)
  clsift_reuse_precompiled(test_${folder} clsift_test_support)
  clsift_join_sources(test_${folder})
  set_target_properties(test_${folder} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  add_test(NAME ${folder} COMMAND test_${folder} --test-suite-exclude=large ${usual_test_options})
  add_test(NAME ${folder}-large COMMAND test_${folder} --test-suite=large CONFIGURATIONS large)
  set_tests_properties(${folder}-large PROPERTIES RUN_SERIAL ON)
endfunction()

if(NOT CLSIFT_DATA_DIR)
  add_test(NAME real-data COMMAND ${CMAKE_COMMAND} -E echo "CLSIFT_DATA_DIR is not set")
  set_tests_properties(real-data PROPERTIES SKIP_REGULAR_EXPRESSION "not set")
endif()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
list(TRANSFORM folders REPLACE "/CMakeLists.txt$" "")
if(WIN32)
  list(FILTER folders EXCLUDE REGEX "/(api|clsift)$")
endif()
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()
