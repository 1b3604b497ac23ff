file(READ bench.cl bench_source)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS bench.cl)
file(CONFIGURE OUTPUT kernel_compare/bench_source.hpp @ONLY CONTENT
     "inline constexpr const char* kBenchSource = R\"cl(@bench_source@)cl\";\n")

clsift_tool_library(clsift_options clsift_io clsift_terminal clsift_reference clsift_core)
target_include_directories(clsift_kernel_compare PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(clsift_kernel_compare PRIVATE nlohmann_json::nlohmann_json)
# Reports take no time to write, and optimising them would double this folder's build.
file(GLOB reports CONFIGURE_DEPENDS report/*.cpp)
set_source_files_properties(${reports} PROPERTIES COMPILE_OPTIONS ${clsift_unoptimised} SKIP_PRECOMPILE_HEADERS ON)

add_executable(kernel-compare main.cpp)
target_link_libraries(kernel-compare PRIVATE clsift_kernel_compare clsift_loader)
clsift_warnings(kernel-compare)
