# WELKIN_OSPRAY is OSPRay's prefix. Its own CMake macros do not work outside its tree, so ISPC is called directly.
find_program(WELKIN_ISPC ispc REQUIRED)
file(GLOB cpu_module ${WELKIN_OSPRAY}/lib*/libospray_module_cpu.so.3.2.*)
if(NOT cpu_module)
  message(FATAL_ERROR "There is no OSPRay 3.2 in ${WELKIN_OSPRAY}")
endif()
list(GET cpu_module 0 cpu_module)
cmake_path(GET cpu_module PARENT_PATH libraries)
string(REGEX MATCH "3\\.2\\.[0-9]+$" version ${cpu_module})

set(sdk ${WELKIN_OSPRAY}/include/ospray/SDK)
set(includes ${WELKIN_OSPRAY}/include ${sdk} ${sdk}/api ${sdk}/common ${sdk}/modules/cpu ${sdk}/modules/cpu/common
             ${WELKIN_OSPRAY}/include/openvkl/devices/cpu)
set(definitions SYCL_EXTERNAL= OSPRAY_GLOBAL= OSPRAY_ENABLE_VOLUMES TILE_SIZE=64 MAX_TILE_SIZE=128)

# The same gang widths as OSPRay's, which picks among them as this code does.
set(objects callbacks.o callbacks_sse4.o callbacks_avx.o callbacks_avx2.o callbacks_avx512skx.o)
add_custom_command(
  OUTPUT ${objects}
  COMMAND ${WELKIN_ISPC} "-I$<JOIN:${includes},;-I>" "-D$<JOIN:${definitions},;-D>" -DOSPRAY_BEGIN_ISPC_NAMESPACE=
          -DOSPRAY_END_ISPC_NAMESPACE= -D__noinline=noinline --pic --woff -O3
          --target=sse4-i32x4,avx1-i32x8,avx2-i32x8,avx512skx-i32x16 -o callbacks.o ${CMAKE_CURRENT_SOURCE_DIR}/callbacks.ispc
  DEPENDS callbacks.ispc shared.h COMMAND_EXPAND_LISTS VERBATIM)

add_library(welkin_ospray MODULE light.cpp skylight.cpp ${objects})
# The table of light types is a template's static member, which must be the one that OSPRay has.
set_target_properties(welkin_ospray PROPERTIES OUTPUT_NAME ospray_module_welkin SUFFIX .so.${version}
  CXX_VISIBILITY_PRESET default BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN;$ORIGIN/welkin"
  INSTALL_RPATH_USE_LINK_PATH OFF)
target_include_directories(welkin_ospray SYSTEM PRIVATE ${includes})
target_compile_definitions(welkin_ospray PRIVATE ${definitions} RKCOMMON_TASKING_TBB)
target_link_libraries(welkin_ospray PRIVATE welkin::files welkin_shared_sources ${cpu_module} ${libraries}/libospray.so ${libraries}/librkcommon.so)

# OSPRay looks for modules only beside its own library.
install(TARGETS welkin_ospray DESTINATION ${libraries} COMPONENT ospray EXCLUDE_FROM_ALL)
install(TARGETS welkin welkin_files DESTINATION ${libraries}/welkin COMPONENT ospray EXCLUDE_FROM_ALL)
