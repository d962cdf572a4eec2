# The headers of protobuf, Abseil, fmt and GoogleTest take most of the time of a
# build, so each folder is compiled as one file. Names in anonymous namespaces
# therefore have to differ within a folder.

option(TOCO_LOG_UNITY_BUILD "Compile each folder as one file" ON)

function(toco_log_unite_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${TOCO_LOG_UNITY_BUILD}
                                             UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  # Generated messages stay apart: a program starts up each one that it links.
  list(FILTER sources EXCLUDE REGEX "\\.pb\\.cc$")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source NORMALIZE OUTPUT_VARIABLE path)
    cmake_path(RELATIVE_PATH path BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    cmake_path(GET path PARENT_PATH folder)
    string(REPLACE libtoco_log/src src folder "${folder}")
    string(MAKE_C_IDENTIFIER "${folder}" name)
    # By this word, Clang's analyzer knows to look into the included files.
    set_source_files_properties(${source} PROPERTIES
                                UNITY_GROUP UnifiedSource_${name})
  endforeach()
endfunction()

# Sets `variable` to the source files of the folders that follow.
function(toco_log_list_sources variable)
  list(TRANSFORM ARGN APPEND /*.cc)
  file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()
