clsift_test_program(clsift_kernel_compare)
add_dependencies(test_kernel_compare kernel-compare)
set_source_files_properties(user_kernels_test.cpp mistakes_test.cpp PROPERTIES COMPILE_DEFINITIONS
                            EXAMPLE_KERNELS="${PROJECT_SOURCE_DIR}/tools/examples/kernels")
set_source_files_properties(released_files_test.cpp PROPERTIES COMPILE_DEFINITIONS
                            RELEASED_FILES="${CMAKE_CURRENT_SOURCE_DIR}/released")
