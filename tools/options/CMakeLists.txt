clsift_tool_library(clsift_io)
target_link_libraries(clsift_options PRIVATE CLI11::CLI11)
# Parsing a command line takes no time, and optimising CLI11 takes long.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS ${clsift_unoptimised} SKIP_PRECOMPILE_HEADERS ON)
