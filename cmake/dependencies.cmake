# Finds the compilers and the libraries, and names the system packages of all that are missing.

function(clsift_fail_for_lack_of what)
  list(JOIN ARGN " " packages)
  # CMake doesn't wrap an indented line, so the command can be copied.
  message(FATAL_ERROR "clsift cannot be built without ${what}. Run this on Debian or Ubuntu, or "
                      "install your system's equivalents:\n  apt-get install ${packages}\n")
endfunction()

function(clsift_require_compiler language)
  if(DEFINED CMAKE_${language}_COMPILER)
    return()
  endif()
  include(CheckLanguage)
  check_language(${language})
  set(found "${CMAKE_${language}_COMPILER}")
  # If kept, a failure would outlast the install, and a success would lose the arguments in $CXX.
  unset(CMAKE_${language}_COMPILER CACHE)
  if(NOT found)
    # Nothing else can be looked for without a compiler, so name it all.
    set(packages g++ ocl-icd-opencl-dev opencl-clhpp-headers)
    if(CLSIFT_BUILD_PYTHON)
      list(APPEND packages python3-dev)
    endif()
    clsift_fail_for_lack_of("a working C and C++ compiler" ${packages})
  endif()
endfunction()

macro(clsift_need found what package)
  if(NOT ${found})
    list(APPEND missing "${what}")
    list(APPEND missing_packages ${package})
  endif()
endmacro()

clsift_require_compiler(C)
clsift_require_compiler(CXX)
enable_language(C CXX)
find_package(Threads REQUIRED)

set(missing "")
set(missing_packages "")
find_package(OpenCL)
clsift_need(OpenCL_FOUND "OpenCL's headers and loader" ocl-icd-opencl-dev)
find_path(clsift_clhpp CL/opencl.hpp NO_CACHE NO_DEFAULT_PATH
          PATHS ${OpenCL_INCLUDE_DIR} ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
if(APPLE OR WIN32)
  # There it is seldom beside OpenCL's own headers.
  find_path(clsift_clhpp CL/opencl.hpp NO_CACHE)
endif()
clsift_need(clsift_clhpp "CL/opencl.hpp" opencl-clhpp-headers)

if(CLSIFT_BUILD_PYTHON)
  find_package(Python 3.11 COMPONENTS Interpreter Development.Module
               OPTIONAL_COMPONENTS Development.SABIModule)
  clsift_need(Python_FOUND "the headers of Python 3.11 or later" python3-dev)
endif()
if(CLSIFT_BUILD_TOOLS)
  find_package(CLI11 QUIET)
  clsift_need(CLI11_FOUND CLI11 libcli11-dev)
  find_package(fmt 9 QUIET)
  clsift_need(fmt_FOUND "fmt 9 or later" libfmt-dev)
  find_path(CLSIFT_DATE_INCLUDE_DIR date/date.h DOC "The folder that holds date/date.h")
  clsift_need(CLSIFT_DATE_INCLUDE_DIR "Howard Hinnant's date" libhowardhinnant-date-dev)
  # On Linux it is part of the C library.
  find_package(Iconv QUIET)
  clsift_need(Iconv_FOUND iconv libc6-dev)
  find_package(nlohmann_json QUIET)
  clsift_need(nlohmann_json_FOUND nlohmann_json nlohmann-json3-dev)
  if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
    find_package(doctest QUIET)
    clsift_need(doctest_FOUND doctest doctest-dev)
  endif()
endif()

if(missing)
  list(JOIN missing ", " missing)
  clsift_fail_for_lack_of("${missing}" ${missing_packages})
endif()
