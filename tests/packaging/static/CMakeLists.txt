# Links the C file EXAMPLE to the installed static library, for .ci/installed.
cmake_minimum_required(VERSION 4.4)
project(picture C)

find_package(juliaview REQUIRED)

add_executable(picture "${EXAMPLE}")
target_compile_features(picture PRIVATE c_std_23)
target_link_libraries(picture PRIVATE juliaview::static)
