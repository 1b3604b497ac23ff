find_package(CLI11 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json REQUIRED)

# The public headers alone, for code that serves both the shared library and its static twin.
add_library(clsift_tool_base INTERFACE)
target_include_directories(clsift_tool_base INTERFACE ${PROJECT_SOURCE_DIR}/include .)
target_link_libraries(clsift_tool_base INTERFACE OpenCL::OpenCL fmt::fmt)

# Makes the static library clsift_FOLDER of the present folder's sources, less main.cpp.
function(clsift_tool_library)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(clsift_${folder} STATIC ${sources})
  target_link_libraries(clsift_${folder} PUBLIC clsift_tool_base ${ARGN})
  clsift_warnings(clsift_${folder})
  if(folder STREQUAL "io")
    clsift_precompile(clsift_io <fmt/format.h>)
  else()
    clsift_reuse_precompiled(clsift_${folder} clsift_io)
  endif()
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
list(TRANSFORM folders REPLACE "/CMakeLists.txt$" "")
# The others use its precompiled headers.
list(PREPEND folders ${CMAKE_CURRENT_SOURCE_DIR}/io)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()
