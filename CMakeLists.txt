cmake_minimum_required(VERSION 4.4)
project(welkin VERSION 0.1.0 DESCRIPTION "A physically based sun and sky light for renderers" LANGUAGES C CXX)

include(cmake/toolchain.cmake)

option(WELKIN_OPENCL "Build libwelkin_opencl" ${PROJECT_IS_TOP_LEVEL})
option(WELKIN_FILES "Build libwelkin_files" ${PROJECT_IS_TOP_LEVEL})
option(WELKIN_CLI "Build welkin; needs both of the above" ${PROJECT_IS_TOP_LEVEL})
option(WELKIN_VIEWER "Build welkin-viewer; likewise" ${PROJECT_IS_TOP_LEVEL})
option(WELKIN_TESTS "Build the tests and benchmarks; needs all of the above" OFF)
option(WELKIN_MITSUBA "Build the emitter for the Mitsuba in Python_EXECUTABLE" OFF)
set(WELKIN_OSPRAY "" CACHE PATH "Build the module for the OSPRay 3.2 in this prefix")
option(WELKIN_ONE_ISA "Build the vector loops only for the instruction set in the compiler flags" OFF)
option(WELKIN_CARRY_RUNTIME "Link the C++ library in, so that Welkin runs beside an older one" ${PROJECT_IS_TOP_LEVEL})
option(WELKIN_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_INSTALL_RPATH $ORIGIN/../lib $ORIGIN)
if(PROJECT_IS_TOP_LEVEL)
  # The build tree is laid out as a prefix is, so one run path serves both. To rewrite it on installing, CMake would
  # pad it with empty entries, and each of those stands for the current directory.
  set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
  set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
endif()
# The libraries find a helper program in ../bin.
set(CMAKE_INSTALL_LIBDIR lib)
include(GNUInstallDirs)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# Without the last two, square roots and selects keep loops from vectorising. Neither changes a result.
add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${WELKIN_WERROR}>:-Werror> -fno-math-errno -fno-trapping-math)

if(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O3)
endif()
# A run path that the libraries' own dependencies inherit, for when those are bundled beside them.
add_link_options($<$<PLATFORM_ID:Linux>:LINKER:--disable-new-dtags>)
if(WELKIN_CARRY_RUNTIME AND LINUX)
  include(cmake/runtime.cmake)
elseif(WELKIN_CARRY_RUNTIME AND MINGW)
  add_link_options(-static)
endif()

find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)

file(GLOB_RECURSE WELKIN_KERNEL_FILES CONFIGURE_DEPENDS shared_types/* kernels/*)

# Compiles files into a target as data; see cmake/embed.cmake.
function(welkin_embed target kind namespace name)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.cpp)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DKIND=${kind} -DNAMESPACE=${namespace} -DNAME=${name} "-DINPUTS=${ARGN}"
            -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${output} -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${ARGN} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake "$<$<STREQUAL:${kind},kernels>:${WELKIN_KERNEL_FILES}>"
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()

add_subdirectory(cmake/format_once)
add_subdirectory(plugin)
if(WELKIN_CLI OR WELKIN_VIEWER)
  add_subdirectory(tracer)
endif()
if(WELKIN_CLI)
  add_subdirectory(cli)
endif()
if(WELKIN_VIEWER)
  add_subdirectory(viewer)
endif()
if(WELKIN_MITSUBA)
  add_subdirectory(plugin/hosts/mitsuba)
endif()
if(WELKIN_OSPRAY)
  add_subdirectory(plugin/hosts/ospray)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()
if(WELKIN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
