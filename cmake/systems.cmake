# What differs between compilers and systems.

if(MSVC)
  set(clsift_unoptimised /Od)
  add_compile_options(/utf-8 /bigobj /Zc:preprocessor /Zc:__cplusplus)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS)
else()
  set(clsift_unoptimised -O0)
endif()
if(WIN32)
  add_compile_definitions(NOMINMAX=1)
elseif(APPLE)
  add_compile_definitions(CL_SILENCE_DEPRECATION)
endif()
if(MINGW)
  add_compile_options(-Wa,-mbig-obj)
endif()

function(clsift_warnings target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3)
    return()
  endif()
  target_compile_options(${target} PRIVATE -Wall -Wextra $<$<BOOL:${CLSIFT_WERROR}>:-Werror>)
  # GCC 13 takes any function that is given a temporary and returns a reference for a fault.
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-dangling-reference>)
endfunction()

# Elsewhere, the marks on the functions alone say what is exported.
function(clsift_version_script target script)
  if(NOT WIN32 AND NOT APPLE)
    target_link_options(${target} PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/${script})
  endif()
endfunction()

# The folder of the running program, in its search path for libraries.
if(APPLE)
  set(clsift_origin @loader_path)
else()
  set(clsift_origin $ORIGIN)
endif()
