clsift_test_program(clsift_io)
add_dependencies(test_clsift clsift-cli)
