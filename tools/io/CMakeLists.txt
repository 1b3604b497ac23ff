clsift_tool_library(Iconv::Iconv)
target_include_directories(clsift_io SYSTEM PRIVATE ${CLSIFT_DATE_INCLUDE_DIR})
