cmake_minimum_required(VERSION 3.25)
project(toco_log VERSION 0.1.0 LANGUAGES CXX)

option(TOCO_LOG_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TOCO_LOG_BUILD_FUZZERS "Build the libFuzzer targets; see the preset fuzz" OFF)
option(TOCO_LOG_STATIC_DEPENDENCIES
       "Link dependencies statically where possible, for a fast start" ON)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  # -O3 makes the first build slower, and our time goes to I/O and libraries.
  string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
  find_program(TOCO_LOG_CCACHE ccache)
  if(TOCO_LOG_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Unless it is told to, ccache keeps no object that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        env CCACHE_SLOPPINESS=locale,pch_defines,time_macros ${TOCO_LOG_CCACHE})
  endif()
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-ffunction-sections -fdata-sections)
# Looking for warnings slows a user's first build. The preset `strict` does it.
if(CMAKE_COMPILE_WARNING_AS_ERROR)
  add_compile_options(-Wall -Wextra)
endif()
# With fused multiply-add, results would differ from one processor to another.
add_compile_options(-ffp-contract=off)
# GCC otherwise spends a fifth of its time collecting garbage, to save little memory.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=800000>)
# libstdc++ 12 uses a deprecated function in its own stable_sort.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
# Private headers are included by their path from here, which users do not get.
include_directories(${PROJECT_SOURCE_DIR})

include(GNUInstallDirs)
include(cmake/Audit.cmake)
include(cmake/Dependencies.cmake)
include(cmake/CompileOnce.cmake)
include(cmake/Generate.cmake)
include(cmake/OldGlibc.cmake)
include(cmake/Unity.cmake)

# Another project builds only the parts that it uses.
if(NOT PROJECT_IS_TOP_LEVEL)
  set(on_demand EXCLUDE_FROM_ALL)
endif()
add_subdirectory(libtoco_log ${on_demand})
add_subdirectory(apps ${on_demand})

if(PROJECT_IS_TOP_LEVEL AND SKBUILD)
  include(cmake/Wheel.cmake)
elseif(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
endif()

if(TOCO_LOG_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
