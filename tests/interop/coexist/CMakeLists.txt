# The two programs of "Beside TensorFlow" in docs/library.md.
cmake_minimum_required(VERSION 3.25)
project(coexist CXX)
find_package(toco_log REQUIRED)

file(GLOB_RECURSE protos tensorflow/*.pb.cc)
add_executable(with_protos with_protos.cc ${protos})
target_include_directories(with_protos PRIVATE .)
target_link_libraries(with_protos PRIVATE toco_log::toco_log)

add_executable(with_tensorflow with_tensorflow.cc)
target_link_libraries(with_tensorflow
                      PRIVATE toco_log::toco_log toco_log::isolated $ENV{TOCO_LIBTENSORFLOW})
