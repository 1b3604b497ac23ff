clsift_tool_library(clsift_io Threads::Threads)
