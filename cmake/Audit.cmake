# toco_log_audit(<name> MODELS <path>... [POLICY <file>] [OPTIONS <flag>...])
#
# Adds the target <name> to the default build. It runs toco-audit on the models,
# which may be files, folders, or outputs of other rules, and fails on a finding.
# Relative paths start at the current source folder.
function(toco_log_audit name)
  cmake_parse_arguments(PARSE_ARGV 1 audit "" POLICY "MODELS;OPTIONS")
  if(NOT audit_MODELS OR audit_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR
      "usage: toco_log_audit(<name> MODELS <path>... [POLICY <file>] [OPTIONS <flag>...])")
  endif()
  if(audit_POLICY)
    list(PREPEND audit_OPTIONS --policy ${audit_POLICY})
  endif()
  # It runs in every build: that takes milliseconds, and sees new files too.
  add_custom_target(${name} ALL
    COMMAND toco_log::toco-audit --hash none ${audit_OPTIONS} -- ${audit_MODELS}
    DEPENDS ${audit_MODELS}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Auditing models for ${name}"
    VERBATIM)
endfunction()
