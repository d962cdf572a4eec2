# Finds the libraries and code generators. scripts/lib/packages.sh names the
# Debian package of each.

find_package(PkgConfig REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(Threads REQUIRED)
find_path(TOCO_LOG_FLATBUFFERS_INCLUDE_DIR flatbuffers/flatbuffers.h REQUIRED)
find_program(TOCO_LOG_FLATC flatc REQUIRED)
find_program(TOCO_LOG_PROTOC protoc REQUIRED)

# Defines the target toco_log::<name> from pkg-config modules. Loading shared
# libraries takes longer than reading a model, so archives are preferred.
function(toco_log_import name)
  pkg_check_modules(${name} REQUIRED ${ARGN})
  set(libraries ${${name}_LIBRARIES})
  if(TOCO_LOG_STATIC_DEPENDENCIES)
    set(libraries ${${name}_STATIC_LIBRARIES})
    list(PREPEND CMAKE_FIND_LIBRARY_SUFFIXES .a)
  endif()

  add_library(toco_log::${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(toco_log::${name}
                             INTERFACE ${${name}_INCLUDE_DIRS})
  foreach(library IN LISTS libraries)
    unset(path)
    # The C library's own parts have to match the shared libc.
    if(NOT library MATCHES "^(atomic|dl|m|pthread|rt)$")
      find_library(path ${library} HINTS ${${name}_LIBRARY_DIRS} NO_CACHE)
    endif()
    if(NOT path)
      set(path ${library})
    endif()
    target_link_libraries(toco_log::${name} INTERFACE ${path})
  endforeach()
endfunction()

toco_log_import(absl absl_statusor absl_inlined_vector)
toco_log_import(crypto libcrypto)
toco_log_import(highway libhwy)
toco_log_import(isal libisal)
toco_log_import(minizip minizip zlib)
toco_log_import(protobuf protobuf)
toco_log_import(re2 re2)

add_library(toco_log::flatbuffers INTERFACE IMPORTED GLOBAL)
target_include_directories(toco_log::flatbuffers
                           INTERFACE ${TOCO_LOG_FLATBUFFERS_INCLUDE_DIR})
# The verifier has to tell where a FlatBuffer ends. That changes its inline
# code, so our copy gets a namespace that no other copy in a program has.
target_compile_definitions(
  toco_log::flatbuffers INTERFACE FLATBUFFERS_TRACK_VERIFIER_BUFFER_SIZE
                                  flatbuffers=toco_log_flatbuffers)
