# The HistogramSummary kernel, built where TensorFlow's headers are found: in
# TOCO_LOG_TENSORFLOW_DIR, or in the package of $TOCO_TENSORFLOW_PYTHON or python3.

set(TOCO_LOG_TENSORFLOW_DIR "" CACHE PATH
    "TensorFlow's Python package, or the prefix of libtensorflow")
set(package "")
if(NOT TOCO_LOG_TENSORFLOW_DIR)
  set(python "$ENV{TOCO_TENSORFLOW_PYTHON}")
  if(NOT python)
    set(python python3)
  endif()
  # Importing it would take seconds.
  execute_process(
    COMMAND ${python} -c "import importlib.util as u; print(u.find_spec('tensorflow').origin)"
    OUTPUT_VARIABLE package OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  cmake_path(GET package PARENT_PATH package)
endif()
find_path(TOCO_LOG_TENSORFLOW_INCLUDE_DIR tensorflow/c/kernels.h
          HINTS ${TOCO_LOG_TENSORFLOW_DIR} ${package} PATH_SUFFIXES include)
find_library(TOCO_LOG_TENSORFLOW_FRAMEWORK libtensorflow_framework.so.2
             HINTS ${TOCO_LOG_TENSORFLOW_DIR} ${package} PATH_SUFFIXES lib)
if(NOT TOCO_LOG_TENSORFLOW_INCLUDE_DIR OR NOT TOCO_LOG_TENSORFLOW_FRAMEWORK)
  message(STATUS "No TensorFlow headers, so the histogram kernel is left out")
  return()
endif()

# It has its own copy of the histogram, and links neither protobuf nor Abseil,
# since TensorFlow brings other versions of both.
toco_log_list_sources(sources . ../histogram)
list(FILTER sources EXCLUDE REGEX histogram_limits)
add_library(toco_histogram_kernel MODULE
  ${sources} ../../tensor/element_type.cc ../../tensor/elements.cc)
toco_log_unite_folders(toco_histogram_kernel)
set_source_files_properties(../histogram/level_pairs.cc ../histogram/moments.cc
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(toco_histogram_kernel PRIVATE -ffp-contract=off)
target_include_directories(toco_histogram_kernel PRIVATE ${PROJECT_SOURCE_DIR}/libtoco_log/include)
# Searched last, as it holds TensorFlow's own Abseil too.
target_compile_options(toco_histogram_kernel
                       PRIVATE -idirafter${TOCO_LOG_TENSORFLOW_INCLUDE_DIR})
target_link_libraries(toco_histogram_kernel
  PRIVATE Threads::Threads toco_log::highway ${TOCO_LOG_TENSORFLOW_FRAMEWORK})
target_link_options(toco_histogram_kernel PRIVATE
  LINKER:--gc-sections,--as-needed,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# TensorFlow has loaded its library by then, and it is found by name.
set_target_properties(toco_histogram_kernel PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib SKIP_BUILD_RPATH ON)
