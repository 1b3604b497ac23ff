clsift_test_program()
