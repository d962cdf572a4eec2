# The C API. It goes into processes that have their own protobuf, Abseil and C++
# runtime, so it has its own copy of the parser, and needs only the C library.

add_library(toco_capture_objects OBJECT
  record_queue.cc
  stderr_capture.cc
  toco_capture.cc
  ../parse/device_forms.cc
  ../parse/error_lines.cc
  ../parse/further_lines.cc
  ../parse/level_words.cc
  ../parse/logcat_forms.cc
  ../parse/python_forms.cc
  ../parse/traceback.cc
  ../line_header.cc
  ../line_splitter.cc
  ../local_time.cc
  ../record_parser.cc
  ../record_parts.cc
  ../../io/text/text_cleaner.cc
  ../../io/text/transcoder.cc
  ../../io/text/utf8.cc
)
toco_log_unite_folders(toco_capture_objects)
set_target_properties(toco_capture_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(toco_capture_objects PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(toco_capture_objects
  PUBLIC Threads::Threads PRIVATE fmt::fmt-header-only toco_log::icu)
# Its thread and its signal handlers may outlast a dlclose.
target_link_options(toco_capture_objects INTERFACE
  LINKER:--gc-sections,-z,nodelete,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
if(TOCO_LOG_STATIC_DEPENDENCIES)
  target_link_options(toco_capture_objects INTERFACE -static-libstdc++ -static-libgcc)
endif()

add_library(toco_capture SHARED)
add_library(toco_log::toco_capture ALIAS toco_capture)
target_link_libraries(toco_capture PRIVATE toco_capture_objects)
target_include_directories(toco_capture INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
set_target_properties(toco_capture PROPERTIES
  SOVERSION 0 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
