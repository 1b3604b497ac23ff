clsift_tool_library(Threads::Threads)
