# Against an installed Welkin, or with -DWELKIN_SOURCE=URL-OR-PATH one that is fetched and built along.
cmake_minimum_required(VERSION 3.22)
project(welkin_examples C CXX)

if(WELKIN_SOURCE)
  include(FetchContent)
  set(WELKIN_OPENCL ON CACHE BOOL "")
  FetchContent_Declare(welkin GIT_REPOSITORY ${WELKIN_SOURCE} GIT_TAG main)
  FetchContent_MakeAvailable(welkin)
else()
  find_package(welkin REQUIRED)
endif()

add_executable(irradiance irradiance.c)
target_link_libraries(irradiance welkin::welkin)

find_package(OpenCL REQUIRED)
add_executable(own_kernel own_kernel.c)
target_link_libraries(own_kernel welkin::welkin OpenCL::OpenCL)
