# Each source is the program benchmark-NAME, which tools/peers runs.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(WIN32)
  # It stands in for an OpenCL function, and finds the real one with dlsym.
  list(FILTER sources EXCLUDE REGEX "/launch\\.cpp$")
endif()
add_custom_target(clsift_benchmarks)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(benchmark-${name} ${source})
  target_link_libraries(benchmark-${name} PRIVATE clsift::clsift ${CMAKE_DL_LIBS})
  clsift_warnings(benchmark-${name})
  add_dependencies(clsift_benchmarks benchmark-${name})
endforeach()
