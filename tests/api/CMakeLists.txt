# A program for each library target, which uses the calls that the manual shows
# and checks their results. This folder is also a project of its own, which
# package_test.py builds against the installed package.

cmake_minimum_required(VERSION 3.25)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(toco_log_api LANGUAGES CXX)
  set(CMAKE_CXX_STANDARD 20)
  find_package(toco_log REQUIRED)
  enable_testing()
endif()

add_compile_options(-O0)
foreach(library IN ITEMS capture summary toco_capture toco_log training)
  add_executable(api_${library} ${library}.cc)
  target_link_libraries(api_${library} PRIVATE toco_log::${library})
  add_test(NAME Api.${library} COMMAND api_${library} ${CMAKE_CURRENT_SOURCE_DIR}/../data)
endforeach()
