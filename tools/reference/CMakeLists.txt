clsift_tool_library()
# Unoptimised, it would take most of the tests' time under the sanitizers.
target_compile_options(clsift_reference PRIVATE -O2)
set_target_properties(clsift_reference PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
