cmake_minimum_required(VERSION 4.4)
project(slider CXX)

find_package(juliaview 0.2 REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Widgets)

add_executable(slider slider.cpp)
target_compile_features(slider PRIVATE cxx_std_23)
target_link_libraries(slider PRIVATE juliaview::juliaview Qt6::Widgets)
