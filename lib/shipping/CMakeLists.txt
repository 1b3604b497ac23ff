# Makes clsift_shipped: the built-in device's programs, or a table that has none.
include(${PROJECT_SOURCE_DIR}/cmake/clang.cmake)

add_library(clsift_shipped OBJECT lookup.cpp)
target_link_libraries(clsift_shipped PUBLIC clsift_host)
clsift_part_of_library(clsift_shipped)
if(clsift_no_builtin)
  if(CLSIFT_REQUIRE_BUILTIN)
    message(FATAL_ERROR "clsift cannot build its device \"builtin\", because ${clsift_no_builtin}\n")
  endif()
  message(NOTICE "clsift is built without its device \"builtin\", and so needs an OpenCL driver, "
                 "because ${clsift_no_builtin}")
  target_sources(clsift_shipped PRIVATE empty_table.cpp)
  return()
endif()

set(ship "${CLSIFT_SHIP_PROGRAM}")
if(NOT ship)
  set(ship $<TARGET_FILE:clsift-ship>)
  add_executable(clsift-ship main.cpp host_compiler.cpp survey.cpp)
  target_compile_definitions(clsift-ship PRIVATE CLSIFT_SHIPPING_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
  target_link_libraries(clsift-ship PRIVATE clsift_host clsift_loader)
  # Its time goes to clang.
  target_compile_options(clsift-ship PRIVATE ${clsift_unoptimised})
  clsift_part_of_library(clsift-ship)
  set_target_properties(clsift-ship PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
                        INTERPROCEDURAL_OPTIMIZATION OFF UNITY_BUILD ${CLSIFT_JOIN_SOURCES})
endif()

set(objects ${CMAKE_CURRENT_BINARY_DIR}/objects)
if(DEFINED ENV{CLSIFT_OBJECT_CACHE})
  set(objects $ENV{CLSIFT_OBJECT_CACHE})
endif()
set(list ${CMAKE_CURRENT_BINARY_DIR}/objects.rsp)
file(CONFIGURE OUTPUT compiler.txt CONTENT "@clsift_clang_command@\n@clsift_clang_identity@\n" @ONLY)
add_custom_command(
  OUTPUT table.cpp ${list}
  COMMAND ${CMAKE_COMMAND} -E env --unset=CLSIFT_EMULATE --unset=CLSIFT_KERNEL_DIR
          ${ship}
          ${CMAKE_CURRENT_BINARY_DIR} ${objects} compiler.txt ${clsift_instruction_sets}
  DEPENDS ${ship} language.h work_items.h ${CMAKE_CURRENT_BINARY_DIR}/compiler.txt
  COMMENT "Compiling the kernels for ${clsift_instruction_sets}"
  VERBATIM)
target_sources(clsift_shipped PRIVATE table.cpp)
target_link_options(clsift_shipped INTERFACE @${list})
set_property(TARGET clsift_shipped PROPERTY INTERFACE_LINK_DEPENDS ${list})
