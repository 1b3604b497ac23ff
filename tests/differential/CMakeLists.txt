clsift_test_program()
# The operations' own helpers for drawing and checking.
foreach(source detect/cases match/cases outliers/outcome sort/cases stats/check)
  target_sources(test_differential PRIVATE ../${source}.cpp)
endforeach()
