# cmake --install, and CPack's .deb and .tar.gz.

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/toco_log)

include(${CMAKE_CURRENT_LIST_DIR}/Executables.cmake)
install(EXPORT executables NAMESPACE toco_log:: DESTINATION ${package_dir})

# The libraries, the headers in libtoco_log/include, and the messages that those use.
install(TARGETS toco_log toco_log_capture toco_log_core toco_log_fmt toco_log_lines
                toco_log_records toco_log_summary toco_log_training toco_log_views toco_capture
        EXPORT libraries-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT libraries-targets NAMESPACE toco_log:: DESTINATION ${package_dir})
install(DIRECTORY libtoco_log/include/libtoco_log DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/toco_log)
install(FILES libtoco_log/include/toco_capture.h TYPE INCLUDE)
foreach(name IN ITEMS conversion_errors conversion_log model_diff model_summary preflight)
  install(FILES ${TOCO_LOG_GENERATED_DIR}/proto/${name}.pb.h
          DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/toco_log/proto)
endforeach()
write_basic_package_version_file(${PROJECT_BINARY_DIR}/toco_log-config-version.cmake
                                 COMPATIBILITY AnyNewerVersion)
install(FILES cmake/Audit.cmake cmake/Libraries.cmake cmake/toco_log-config.cmake
              ${PROJECT_BINARY_DIR}/toco_log-config-version.cmake
        DESTINATION ${package_dir})

if(TARGET toco_histogram_kernel)
  install(TARGETS toco_histogram_kernel DESTINATION ${CMAKE_INSTALL_LIBDIR})
endif()
if(TARGET toco_capture_jar)
  install(FILES ${PROJECT_BINARY_DIR}/lib/toco-capture.jar
                ${PROJECT_BINARY_DIR}/lib/toco-capture.pom
          DESTINATION ${CMAKE_INSTALL_DATADIR}/java)
endif()
install(FILES CHANGELOG.md LICENSE NOTICE README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/toco-log)
install(DIRECTORY docs proto schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/toco-log)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME toco-log)
set(CPACK_PACKAGE_VENDOR "The toco-log project")
set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Tools for the logs around TensorFlow and LiteRT")
set(CPACK_PACKAGE_DESCRIPTION
    "Conversion logs, audits, MLGO training logs, histograms and native log lines.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
if(TOCO_LOG_STATIC_DEPENDENCIES)
  # By name, since dpkg-shlibdeps would look for the kernel's TensorFlow too.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= 2.36), libisal2, libstdc++6 (>= 12)")
else()
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()
# What a program needs to link the libraries.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_SUGGESTS libabsl-dev libarchive-dev libbz2-dev libfmt-dev
       libisal-dev libleveldb-dev liblzma-dev libprotobuf-dev libre2-dev libsnappy-dev
       libssl-dev libzstd-dev pkgconf zlib1g-dev)
include(CPack)
