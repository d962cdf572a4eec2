# toco-capture.jar and its POM, built where a JDK and SLF4J are found.

find_package(Java 9 QUIET COMPONENTS Development)
if(Java_FOUND)
  file(REAL_PATH ${Java_JAVAC_EXECUTABLE} javac)
  cmake_path(GET javac PARENT_PATH jdk_bin)
  find_path(TOCO_LOG_JNI_INCLUDE_DIR jni.h HINTS ${jdk_bin}/../include)
  find_file(TOCO_LOG_SLF4J_JAR slf4j-api.jar PATHS /usr/share/java /usr/share/java/slf4j)
endif()
if(NOT Java_FOUND OR NOT TOCO_LOG_JNI_INCLUDE_DIR OR NOT TOCO_LOG_SLF4J_JAR)
  message(STATUS "No JDK or no slf4j-api.jar, so toco-capture.jar is left out")
  return()
endif()

# The folder is named as Java's os.arch has it.
string(REPLACE x86_64 amd64 architecture ${CMAKE_SYSTEM_PROCESSOR})
set(content ${CMAKE_CURRENT_BINARY_DIR}/content)
add_library(toco_capture_jni MODULE native_capture.cc)
target_include_directories(toco_capture_jni SYSTEM PRIVATE
  ${TOCO_LOG_JNI_INCLUDE_DIR} ${TOCO_LOG_JNI_INCLUDE_DIR}/linux)
target_link_libraries(toco_capture_jni PRIVATE toco_capture_objects)
set_target_properties(toco_capture_jni PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${content}/tocolog/linux-${architecture})

set(jar ${PROJECT_BINARY_DIR}/lib/toco-capture.jar)
configure_file(pom.xml.in ${PROJECT_BINARY_DIR}/lib/toco-capture.pom @ONLY)
configure_file(pom.xml.in ${content}/META-INF/maven/tocolog/toco-capture/pom.xml @ONLY)
set(sources NativeCapture.java NativeRecord.java RecordLogger.java TensorFlowLogging.java)
list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/tocolog/)
add_custom_command(
  OUTPUT ${jar}
  COMMAND ${Java_JAVAC_EXECUTABLE} --release 8 -encoding UTF-8 -Xlint:all,-options,-path
          $<$<BOOL:${CMAKE_COMPILE_WARNING_AS_ERROR}>:-Werror>
          -classpath ${TOCO_LOG_SLF4J_JAR} -d ${content} ${sources}
  COMMAND ${Java_JAR_EXECUTABLE} --create --file ${jar} -C ${content} .
  DEPENDS ${sources} toco_capture_jni ${PROJECT_BINARY_DIR}/lib/toco-capture.pom
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(toco_capture_jar ALL DEPENDS ${jar})
