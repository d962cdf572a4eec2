# The C API. It goes into processes that have their own protobuf, Abseil and C++
# runtime, so it needs only the C library.

toco_log_list_sources(sources .)
add_library(toco_capture_objects OBJECT ${sources})
toco_log_unite_folders(toco_capture_objects)
set_target_properties(toco_capture_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(toco_capture_objects PUBLIC toco_log_lines Threads::Threads)
# Its thread and its signal handlers may outlast a dlclose.
target_link_options(toco_capture_objects INTERFACE
  LINKER:--gc-sections,-z,nodelete,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
if(TOCO_LOG_STATIC_DEPENDENCIES)
  target_link_options(toco_capture_objects INTERFACE -static-libstdc++ -static-libgcc)
endif()

add_library(toco_capture SHARED)
add_library(toco_log::toco_capture ALIAS toco_capture)
target_link_libraries(toco_capture PRIVATE toco_capture_objects)
target_include_directories(toco_capture INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/libtoco_log/include>)
set_target_properties(toco_capture PROPERTIES
  SOVERSION 0 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
