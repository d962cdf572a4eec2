# Only headers, and not for users of the installed package.
set(json $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# An archive, so that each executable takes only the objects that it uses.
add_library(toco_log STATIC
  audit/audit.cc
  audit/ci_formats.cc
  audit/kernels.cc
  audit/model_finder.cc
  audit/op_globs.cc
  audit/policy.cc
  audit/resolver.cc
  audit/row_json.cc
  audit/rules.cc
  audit/store_overview.cc
  audit/store_walk.cc
  conversion/conversion_log.cc
  conversion/converter_run.cc
  conversion/diff.cc
  conversion/error_collector.cc
  conversion/graph_liveness.cc
  conversion/graph_rules.cc
  conversion/graph_traits.cc
  conversion/graph_wiring.cc
  conversion/log_reader.cc
  conversion/log_writer.cc
  conversion/logged_ops.cc
  conversion/message_forms.cc
  conversion/message_scanner.cc
  conversion/model_or_log.cc
  conversion/model_summary.cc
  conversion/op_kinds.cc
  conversion/op_name.cc
  conversion/op_signature.cc
  conversion/op_verdicts.cc
  conversion/preflight.cc
  conversion/repr_unescaper.cc
  conversion/sanitizer.cc
  io/bytes.cc
  io/clock.cc
  io/csv.cc
  io/file_descriptor.cc
  io/file_kind.cc
  io/gzip.cc
  io/input_file.cc
  io/json_reader.cc
  io/json_text.cc
  io/mapping_guard.cc
  io/markup.cc
  io/number_text.cc
  io/output_file.cc
  io/parallel.cc
  io/process.cc
  io/process_group.cc
  io/proto_encoding.cc
  io/proto_kind.cc
  io/sha256.cc
  io/signal_forwarder.cc
  io/spool.cc
  io/status.cc
  io/suggest.cc
  io/temporary_folder.cc
  io/text_cleaner.cc
  io/text_lines.cc
  io/text_proto_stream.cc
  io/transcoder.cc
  io/utf8.cc
  io/wire_pruner.cc
  io/zip_archive.cc
  io/zip_directory.cc
  model/bundle.cc
  model/constant.cc
  model/content_hashes.cc
  model/graph_assets.cc
  model/graph_attributes.cc
  model/graph_constants.cc
  model/graph_exposure.cc
  model/graph_file.cc
  model/graph_hash.cc
  model/graph_library.cc
  model/graph_reader.cc
  model/graph_scope.cc
  model/graph_signatures.cc
  model/load_model.cc
  model/model.cc
  model/op_definition.cc
  model/op_tables.cc
  model/release.cc
  model/size_budget.cc
  model/subgraph_builder.cc
  model/tflite_buffers.cc
  model/tflite_calls.cc
  model/tflite_constants.cc
  model/tflite_exposure.cc
  model/tflite_metadata.cc
  model/tflite_reader.cc
  model/tflite_settings.cc
  model/tflite_verifier.cc
  report/audit_report.cc
  report/conversion_report.cc
  report/dot.cc
  report/html.cc
  report/picture.cc
  report/summary_folder.cc
  tensor/array_layout.cc
  tensor/array_reader.cc
  tensor/array_stream.cc
  tensor/element_type.cc
  tensor/elements.cc
  tensor/npy.cc
  tensor/number_reader.cc
  tensor/number_spelling.cc
  tensor/safetensors.cc
  tensor/shape.cc
  tensor/tensor_proto.cc
  tensor/tensor_spec.cc
)
add_library(toco_log::toco_log ALIAS toco_log)

toco_log_add_proto(toco_log conversion_errors)
toco_log_add_proto(toco_log conversion_log)
toco_log_add_proto(toco_log model_diff)
toco_log_add_proto(toco_log model_summary)
toco_log_add_proto(toco_log preflight)
toco_log_add_proto(toco_log tensorflow_event)
toco_log_add_proto(toco_log tensorflow_example)
toco_log_add_proto(toco_log tensorflow_graph)
toco_log_add_proto(toco_log tensorflow_tensor)
toco_log_add_flatbuffer(toco_log tflite)
toco_log_embed_table(libtoco_log/audit/tables/litert_kernels)
toco_log_embed_table(libtoco_log/audit/tables/micro_ops)
toco_log_embed_table(libtoco_log/audit/tables/unsafe_ops)
toco_log_embed_table(libtoco_log/conversion/tables/op_verdicts)
toco_log_embed_table(libtoco_log/model/tables/builtin_ops)
toco_log_embed_table(libtoco_log/model/tables/op_min_runtime)
toco_log_embed_table(libtoco_log/model/tables/tensorflow_ops)
toco_log_embed_table(libtoco_log/model/tables/toco_op_names)
toco_log_embed_text(libtoco_log/report/page.css)
toco_log_embed_text(libtoco_log/report/page.js)
toco_log_unite_folders(toco_log)

target_compile_features(toco_log PUBLIC cxx_std_20)
target_include_directories(toco_log PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/toco_log>)
target_include_directories(toco_log SYSTEM PUBLIC $<BUILD_INTERFACE:${TOCO_LOG_GENERATED_DIR}>)
target_link_libraries(toco_log
  PUBLIC fmt::fmt-header-only toco_log::absl toco_log::protobuf Threads::Threads
  PRIVATE ${json} toco_log::crypto $<BUILD_INTERFACE:toco_log::flatbuffers> toco_log::zlib)

add_library(toco_log_capture STATIC
  capture/capture_config.cc
  capture/console_sink.cc
  capture/error_lines.cc
  capture/file_sink.cc
  capture/line_header.cc
  capture/line_splitter.cc
  capture/local_time.cc
  capture/old_logs.cc
  capture/record_filter.cc
  capture/record_formatter.cc
  capture/record_parser.cc
  capture/record_router.cc
  capture/repeat_counter.cc
  capture/startup_messages.cc
  capture/syslog_sink.cc
)
add_library(toco_log::capture ALIAS toco_log_capture)
set_target_properties(toco_log_capture PROPERTIES EXPORT_NAME capture)
toco_log_unite_folders(toco_log_capture)
target_link_libraries(toco_log_capture
  PUBLIC toco_log PRIVATE ${json} toco_log::re2)
add_subdirectory(capture/in_process)
add_subdirectory(capture/java)

# The targets below need the dynamic loader: Debian has no archive of ISA-L or
# of Highway, and a policy loads libtensorflow.
add_library(toco_log_records STATIC io/crc32c.cc io/tfrecord.cc)
target_link_libraries(toco_log_records PUBLIC toco_log PRIVATE toco_log::isal)

add_library(toco_log_summary STATIC
  summary/buckets.cc
  summary/counters.cc
  summary/event_files.cc
  summary/event_reader.cc
  summary/event_writer.cc
  summary/exact_sum.cc
  summary/histogram.cc
  summary/histogram_encoding.cc
  summary/histogram_filler.cc
  summary/histogram_limits.cc
  summary/moments.cc
  summary/slot_table.cc
  summary/weights.cc
)
add_library(toco_log::summary ALIAS toco_log_summary)
set_target_properties(toco_log_summary PROPERTIES EXPORT_NAME summary)
toco_log_unite_folders(toco_log_summary)
target_link_libraries(toco_log_summary
                      PUBLIC toco_log_records PRIVATE toco_log::highway)
# Highway has this file include itself.
set_source_files_properties(summary/moments.cc
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# A fused multiply-add would round otherwise than a processor without one.
target_compile_options(toco_log_summary PRIVATE -ffp-contract=off)
add_subdirectory(summary/kernel)

add_library(toco_log_training STATIC
  training/compile_job.cc
  training/compiler_channel.cc
  training/compiler_host.cc
  training/event_reader.cc
  training/events.cc
  training/example_reader.cc
  training/example_writer.cc
  training/log_stats.cc
  training/logger.cc
  training/model_evaluator.cc
  training/output_specs.cc
  training/policy_runner.cc
  training/stream_parser.cc
  training/stream_reader.cc
  training/tensorflow_api.cc
  training/training_reader.cc
  training/training_writer.cc
  training/trajectory.cc
)
add_library(toco_log::training ALIAS toco_log_training)
set_target_properties(toco_log_training PROPERTIES EXPORT_NAME training)
toco_log_unite_folders(toco_log_training)
target_link_libraries(toco_log_training
  PUBLIC toco_log_records
  PRIVATE ${json} ${CMAKE_DL_LIBS})
target_link_libraries(toco_log_training INTERFACE toco_log::isolated)
