clsift_test_program()
add_dependencies(test_api clsift-cli)
target_link_libraries(test_api PRIVATE ${CMAKE_DL_LIBS})

# What happens when a driver starts, at exit and at unloading takes a process of its own.
add_executable(static_context programs/static_context.cpp)
target_link_libraries(static_context PRIVATE clsift::clsift)
add_test(NAME api-static-context COMMAND static_context)

add_executable(signal_handlers programs/signal_handlers.cpp)
target_link_libraries(signal_handlers PRIVATE clsift::clsift)
add_test(NAME api-signal-handlers COMMAND signal_handlers)

add_executable(loader_lists programs/loader_lists.cpp)
target_link_libraries(loader_lists PRIVATE clsift::clsift ${CMAKE_DL_LIBS})
set_target_properties(loader_lists PROPERTIES ENABLE_EXPORTS ON)
add_test(NAME api-loader-lists COMMAND loader_lists)

add_executable(load_and_unload programs/load_and_unload.c)
target_include_directories(load_and_unload PRIVATE ${PROJECT_SOURCE_DIR}/include ${OpenCL_INCLUDE_DIRS})
target_link_libraries(load_and_unload PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(load_and_unload clsift)
add_test(NAME api-load-and-unload COMMAND load_and_unload $<TARGET_FILE:clsift>)

set_target_properties(static_context signal_handlers loader_lists load_and_unload PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
# The OpenCL loader goes with the library, and doesn't free its list of drivers.
set_tests_properties(api-load-and-unload PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
