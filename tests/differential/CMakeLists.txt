# The filter's jobs take as long as all the others. The two halves run side by side, and start first.
set(usual_test_options --test-case-exclude=filter)
clsift_test_program()
add_test(NAME differential-filter COMMAND test_differential --test-case=filter)
add_test(NAME differential-builtin COMMAND test_differential)
set_tests_properties(differential-builtin PROPERTIES ENVIRONMENT CLSIFT_TEST_TARGETS=builtin)
set_tests_properties(differential differential-filter PROPERTIES COST 1000)
# The operations' own checks.
foreach(source clip/check detect/cases match/cases outliers/outcome sort/cases stats/check)
  target_sources(test_differential PRIVATE ../${source}.cpp)
endforeach()
