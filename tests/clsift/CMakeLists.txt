clsift_test_program(clsift_io clsift_terminal)
add_dependencies(test_clsift clsift-cli kernel-compare)
