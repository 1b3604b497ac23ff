function(clsift_embed function root)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
  set(script ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  add_custom_command(
    OUTPUT ${function}.cpp
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${function}.cpp -DFUNCTION=${function} -DROOT=${root}
            "-DFILES=${files}" -P ${script}
    DEPENDS ${files} ${script}
    COMMENT "Writing ${function}.cpp"
    VERBATIM)
endfunction()

set(kernels ${PROJECT_SOURCE_DIR}/cl_kernels)
clsift_embed(embedded_kernels ${kernels} ${kernels}/*.cl ${kernels}/*.h)
clsift_embed(embedded_tuning ${CMAKE_CURRENT_SOURCE_DIR} *.tuning)

# The whole library with its internals visible, for kernel-compare and the tests.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(clsift_core STATIC ${sources} embedded_kernels.cpp embedded_tuning.cpp)
target_include_directories(clsift_core PUBLIC ${PROJECT_SOURCE_DIR}/include . ${kernels})
target_include_directories(clsift_core SYSTEM PRIVATE ${clsift_clhpp})
target_compile_definitions(clsift_core PUBLIC CL_TARGET_OPENCL_VERSION=120
                           PRIVATE CLSIFT_DETAIL_BUILDING CLSIFT_VERSION_TEXT="${PROJECT_VERSION}")
target_link_libraries(clsift_core PUBLIC OpenCL::OpenCL Threads::Threads)
set_target_properties(clsift_core PROPERTIES POSITION_INDEPENDENT_CODE ON
                      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
clsift_warnings(clsift_core)
clsift_precompile(clsift_core)

add_library(clsift SHARED $<TARGET_OBJECTS:clsift_core>)
add_library(clsift::clsift ALIAS clsift)
target_include_directories(clsift PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(clsift INTERFACE cxx_std_20)
target_link_libraries(clsift PUBLIC OpenCL::OpenCL PRIVATE Threads::Threads)
clsift_version_script(clsift exports.map)
set_target_properties(clsift PROPERTIES LINKER_LANGUAGE CXX VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR})
