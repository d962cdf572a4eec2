# The conventions that all executables share.
toco_log_list_sources(sources common)
add_library(toco_log_cli STATIC ${sources})
toco_log_unite_folders(toco_log_cli)
target_compile_definitions(toco_log_cli
                           PRIVATE TOCO_LOG_VERSION="${PROJECT_VERSION}")
target_link_libraries(toco_log_cli PUBLIC toco_log_views PRIVATE CLI11::CLI11)
toco_log_precompile_headers(toco_log_cli)
toco_log_optimize_lightly(toco_log_cli)

# Without the dynamic loader a typical run is a sixth shorter. That needs an
# archive of every library, and a build without sanitizers.
include(CheckCXXSourceCompiles)
block()
  set(CMAKE_REQUIRED_LINK_OPTIONS -static-pie)
  set(CMAKE_REQUIRED_LIBRARIES toco_log::absl toco_log::archive toco_log::crypto
                               toco_log::leveldb toco_log::zlib toco_log::protobuf toco_log::re2)
  if(fmt_VERSION VERSION_GREATER_EQUAL 10)
    list(APPEND CMAKE_REQUIRED_LIBRARIES fmt::fmt)
  endif()
  check_cxx_source_compiles("int main() {}" TOCO_LOG_LINKS_STATIC_PIE)
endblock()

# Packed relocations are far smaller, so a start has fewer page faults.
include(CheckSourceRuns)
block()
  set(CMAKE_REQUIRED_LINK_OPTIONS -static-pie LINKER:-z,pack-relative-relocs,--fatal-warnings)
  check_source_runs(CXX "int main() {}" TOCO_LOG_PACKS_RELOCATIONS)
endblock()

# Builds bin/<name> from the folder <name>. DYNAMIC keeps the dynamic loader.
function(toco_log_add_app name)
  cmake_parse_arguments(app DYNAMIC "" "" ${ARGN})
  toco_log_list_sources(sources ${name})
  add_executable(${name} ${sources})
  add_executable(toco_log::${name} ALIAS ${name})
  toco_log_unite_folders(${name})
  toco_log_precompile_headers(${name})
  set_target_properties(${name} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  target_link_libraries(${name} PRIVATE toco_log_cli)
  target_link_options(${name} PRIVATE LINKER:--gc-sections,--as-needed)
  if(TOCO_LOG_STATIC_DEPENDENCIES AND TOCO_LOG_LINKS_STATIC_PIE AND NOT app_DYNAMIC)
    target_link_options(${name} PRIVATE -static-pie)
  elseif(TOCO_LOG_OLD_GLIBC)
    toco_log_link_old_glibc(${name})
    # Loading packed relocations takes glibc 2.36.
    return()
  endif()
  if(TOCO_LOG_PACKS_RELOCATIONS)
    target_link_options(${name} PRIVATE LINKER:-z,pack-relative-relocs)
  endif()
endfunction()

toco_log_add_app(toco-log)
toco_log_optimize_lightly(toco-log)

toco_log_add_app(toco-audit)
target_link_libraries(toco-audit PRIVATE toco_log)

toco_log_add_app(toco-train DYNAMIC)
target_link_libraries(toco-train PRIVATE toco_log_training)

toco_log_add_app(toco-summary DYNAMIC)
target_link_libraries(toco-summary PRIVATE toco_log_summary toco_log_training)

toco_log_add_app(toco-capture)
target_link_libraries(toco-capture PRIVATE toco_log_capture)
