option(CLSIFT_FUZZ "Build the libFuzzer targets of the file readers; needs clang" OFF)
if(NOT CLSIFT_FUZZ)
  return()
endif()

# The readers once more, with coverage and the sanitizers.
get_target_property(readers clsift_io SOURCES)
add_library(clsift_fuzzed_io STATIC ${readers})
set(sanitizers -fsanitize=fuzzer,address,undefined,float-cast-overflow -fno-sanitize-recover=all)
target_compile_options(clsift_fuzzed_io PUBLIC -O1 -g ${sanitizers})
target_compile_definitions(clsift_fuzzed_io PUBLIC _GLIBCXX_ASSERTIONS)
target_link_options(clsift_fuzzed_io PUBLIC ${sanitizers})
target_link_libraries(clsift_fuzzed_io PUBLIC clsift_tool_base clsift Iconv::Iconv)
target_include_directories(clsift_fuzzed_io SYSTEM PRIVATE ${CLSIFT_DATE_INCLUDE_DIR})

foreach(format npy table)
  add_executable(fuzz_${format} ${format}.cpp)
  target_link_libraries(fuzz_${format} PRIVATE clsift_fuzzed_io)
endforeach()
