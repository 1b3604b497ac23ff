clsift_test_program(clsift_io)
add_dependencies(test_clsift clsift-cli)
set_source_files_properties(shell.cpp PROPERTIES
                            COMPILE_DEFINITIONS CLSIFT_PROGRAM_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
