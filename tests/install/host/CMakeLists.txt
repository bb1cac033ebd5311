cmake_minimum_required(VERSION 3.22)
project(host CXX)

find_package(welkin REQUIRED)
add_executable(host host.cpp)
target_compile_features(host PRIVATE cxx_std_20)
target_link_libraries(host welkin::files welkin::kernels)
