clsift_tool_library()
