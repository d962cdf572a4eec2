# The conventions that all executables share.
add_library(toco_log_cli STATIC
  common/command_line.cc
  common/manual.cc
  common/output.cc
  common/program.cc
  common/progress_line.cc
  common/table.cc
  common/terminal.cc
)
toco_log_unite_folders(toco_log_cli)
target_compile_definitions(toco_log_cli
                           PRIVATE TOCO_LOG_VERSION="${PROJECT_VERSION}")
target_link_libraries(toco_log_cli PUBLIC toco_log PRIVATE CLI11::CLI11)

# Without the dynamic loader a typical run is a sixth shorter. That needs an
# archive of every library, and a build without sanitizers.
include(CheckCXXSourceCompiles)
block()
  set(CMAKE_REQUIRED_LINK_OPTIONS -static-pie)
  set(CMAKE_REQUIRED_LIBRARIES toco_log::absl toco_log::crypto
                               toco_log::zlib toco_log::protobuf toco_log::re2)
  check_cxx_source_compiles("int main() {}" TOCO_LOG_LINKS_STATIC_PIE)
endblock()

# Builds bin/<name> from the given files in the folder <name>. One that is DYNAMIC
# keeps the dynamic loader.
function(toco_log_add_app name)
  cmake_parse_arguments(app DYNAMIC "" "" ${ARGN})
  list(TRANSFORM app_UNPARSED_ARGUMENTS PREPEND ${name}/ OUTPUT_VARIABLE sources)
  add_executable(${name} ${sources})
  add_executable(toco_log::${name} ALIAS ${name})
  toco_log_unite_folders(${name})
  set_target_properties(${name} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  target_link_libraries(${name} PRIVATE toco_log_cli)
  target_link_options(${name} PRIVATE LINKER:--gc-sections,--as-needed)
  if(TOCO_LOG_STATIC_DEPENDENCIES AND TOCO_LOG_LINKS_STATIC_PIE AND NOT app_DYNAMIC)
    target_link_options(${name} PRIVATE -static-pie)
  endif()
endfunction()

toco_log_add_app(toco-log
  diff.cc
  graph.cc
  log.cc
  main.cc
  model_flags.cc
  preflight.cc
  print.cc
  report.cc
  sanitize.cc
  show.cc
  summary_view.cc
  wrap.cc
)

toco_log_add_app(toco-audit
  audit.cc
  main.cc
  merge.cc
  resolver.cc
  row_writer.cc
  select_ops.cc
  store_flags.cc
)

toco_log_add_app(toco-train DYNAMIC
  check.cc
  convert.cc
  eval.cc
  host.cc
  log_flags.cc
  main.cc
  specs.cc
  stats.cc
  write.cc
)
target_link_libraries(toco-train PRIVATE toco_log_training)

toco_log_add_app(toco-summary DYNAMIC
  check.cc
  histogram.cc
  log.cc
  main.cc
  plot.cc
  repair.cc
  series_text.cc
  show.cc
  tensor_report.cc
  weights.cc
)
target_link_libraries(toco-summary PRIVATE toco_log_summary toco_log_training)

toco_log_add_app(toco-capture
  capture.cc
  capture_flags.cc
  main.cc
)
target_link_libraries(toco-capture PRIVATE toco_log_capture)
