clsift_test_program()
# It is the longest, so it starts first.
set_tests_properties(differential PROPERTIES COST 1000)
# The operations' own checks.
foreach(source detect/cases match/cases outliers/outcome sort/cases stats/check)
  target_sources(test_differential PRIVATE ../${source}.cpp)
endforeach()
