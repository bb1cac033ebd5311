find_package(TBB REQUIRED)

# The kernel headers, for a host that inlines them.
add_library(welkin_kernels INTERFACE)
add_library(welkin::kernels ALIAS welkin_kernels)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/welkin)
foreach(folder kernels shared_types)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/include/welkin/${folder} SYMBOLIC)
endforeach()
target_include_directories(welkin_kernels INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)

# The folders of src that adapters and programs share with the libraries; tests/test_layout.py says which.
add_library(welkin_shared_sources INTERFACE)
target_include_directories(welkin_shared_sources INTERFACE src include)

# What the libraries' own sources see.
add_library(welkin_internals INTERFACE)
target_include_directories(welkin_internals INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(welkin_internals INTERFACE welkin_shared_sources welkin_kernels welkin_format_once)

function(welkin_sources variable)
  list(TRANSFORM ARGN REPLACE "(.+)" "src/\\1/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${patterns})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

function(welkin_library name)
  add_library(${name} SHARED ${ARGN})
  set_target_properties(${name} PROPERTIES SOVERSION 1)
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_link_libraries(${name} PRIVATE welkin_internals)
  if(LINUX)
    target_link_options(${name} PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
    set_target_properties(${name} PROPERTIES LINK_DEPENDS ${PROJECT_SOURCE_DIR}/cmake/exports.map)
  endif()
endfunction()

# The internals that keep no state are compiled once, and linked into each library that uses them. Those that do keep
# state are in libwelkin alone; see src/api/services.hpp.
set(stateful src/system/ids.cpp src/system/threads.cpp src/system/time_zones.cpp)
welkin_sources(stateless daylight image models models/* parameters sky spectra sums sun system weather)
list(REMOVE_ITEM stateless ${stateful})
add_library(welkin_stateless OBJECT ${stateless} src/api/guard.cpp)
target_link_libraries(welkin_stateless PRIVATE welkin_internals nlohmann_json::nlohmann_json)
target_compile_options(welkin_stateless PRIVATE -ffunction-sections -fdata-sections)

welkin_sources(sources api cpu)
list(REMOVE_ITEM sources src/api/borrowed.cpp src/api/guard.cpp)
welkin_library(welkin ${sources} ${stateful} $<TARGET_OBJECTS:welkin_stateless>)
add_library(welkin::welkin ALIAS welkin)
target_link_libraries(welkin PRIVATE TBB::tbb)
set_source_files_properties(src/api/status.cpp PROPERTIES COMPILE_DEFINITIONS WELKIN_VERSION_TEXT="${PROJECT_VERSION}")
file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/presets/*.json)
list(FILTER presets EXCLUDE REGEX "/schema\\.json$")
welkin_embed(welkin_stateless presets welkin::core presets ${presets})
welkin_embed(welkin kernels welkin::core kLightSource ${PROJECT_SOURCE_DIR}/kernels/welkin_light.h)

# The vectorised loops, once for each instruction set. The baseline is linked first, so that it is the copy that
# the linker keeps of any inline function.
file(GLOB simd_sources CONFIGURE_DEPENDS src/cpu/simd/*.cpp)
function(welkin_simd isa)
  add_library(welkin_${isa} OBJECT ${simd_sources})
  target_link_libraries(welkin_${isa} PRIVATE welkin_internals)
  target_compile_definitions(welkin_${isa} PRIVATE WELKIN_ISA=${isa})
  target_compile_options(welkin_${isa} PRIVATE -O3 -ffp-contract=fast -fno-signed-zeros -Wno-psabi ${ARGN})
  # These passes turn the kernels' selects back into branches, which then do not vectorise.
  target_compile_options(welkin_${isa} PRIVATE
    "$<$<CXX_COMPILER_ID:GNU>:-ffinite-math-only;-fno-thread-jumps;-fno-tree-pre;-fno-tree-sink;-fno-split-paths;-fschedule-insns;-fsched-pressure;--param=sched-pressure-algorithm=2>")
  # Clang warns of each loop that it leaves scalar, as it must where the instruction set has no gather.
  target_compile_options(welkin_${isa} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>)
  # GCC cannot align a Windows stack for vectors of over 16 bytes.
  target_compile_options(welkin_${isa} PRIVATE "$<$<AND:$<BOOL:${MINGW}>,$<CXX_COMPILER_ID:GNU>>:-Wa,-muse-unaligned-vector-move>")
  target_sources(welkin PRIVATE $<TARGET_OBJECTS:welkin_${isa}>)
endfunction()
welkin_simd(baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND CMAKE_SIZEOF_VOID_P EQUAL 8 AND NOT WELKIN_ONE_ISA)
  welkin_simd(avx2 -mavx2 -mfma -mtune=skylake)
  welkin_simd(avx512 -mavx512f -mavx512vl -mavx512dq -mavx512bw -mfma -mtune=skylake-avx512 -mprefer-vector-width=512)
  set_target_properties(welkin_avx2 welkin_avx512 PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  set_source_files_properties(src/cpu/device.cpp PROPERTIES COMPILE_DEFINITIONS WELKIN_X86_VARIANTS)
endif()

if(WELKIN_OPENCL OR WELKIN_FILES)
  # Files, processes and the console, which a host that only evaluates skies does not need.
  welkin_sources(sources system/posix)
  add_library(welkin_system STATIC ${sources})
  target_link_libraries(welkin_system PUBLIC welkin_shared_sources PRIVATE ${CMAKE_DL_LIBS})

  # libwelkin's internals, for the other libraries and the tests.
  add_library(welkin_core STATIC src/api/borrowed.cpp $<TARGET_OBJECTS:welkin_stateless>)
  target_link_libraries(welkin_core PUBLIC welkin_system welkin_internals welkin)
endif()

if(WELKIN_OPENCL)
  find_package(OpenCL REQUIRED)
  # What the library shares with its helper program and the tests.
  set(compiling src/opencl/platforms.cpp src/opencl/program.cpp)
  add_library(welkin_opencl_compiler STATIC ${compiling})
  target_link_libraries(welkin_opencl_compiler PUBLIC welkin_core OpenCL::OpenCL)
  welkin_embed(welkin_opencl_compiler kernels welkin::core kProgramSource ${PROJECT_SOURCE_DIR}/kernels/entry/program.cl)

  welkin_sources(sources opencl)
  list(REMOVE_ITEM sources ${compiling} src/opencl/trial_main.cpp)
  welkin_library(welkin_opencl ${sources})
  add_library(welkin::opencl ALIAS welkin_opencl)
  target_link_libraries(welkin_opencl PUBLIC welkin OpenCL::OpenCL PRIVATE welkin_opencl_compiler)
  target_compile_definitions(welkin_opencl PRIVATE WELKIN_TRIAL_FROM_LIBRARY="../bin/welkin-kernel-trial")

  add_executable(welkin-kernel-trial src/opencl/trial_main.cpp)
  target_link_libraries(welkin-kernel-trial PRIVATE welkin_opencl_compiler)
endif()

if(WELKIN_FILES)
  find_package(OpenEXR 3 REQUIRED)
  find_package(PNG REQUIRED)
  find_package(ZLIB REQUIRED)
  pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
  welkin_sources(sources export formats)
  welkin_library(welkin_files ${sources})
  add_library(welkin::files ALIAS welkin_files)
  target_link_libraries(welkin_files PUBLIC welkin PRIVATE welkin_core OpenEXR::OpenEXR PNG::PNG ZLIB::ZLIB PkgConfig::stb TBB::tbb nlohmann_json::nlohmann_json)
  # OpenEXR keeps this library's pool of threads, so it must outlast a host's dlclose.
  target_link_options(welkin_files PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:-z,nodelete>)
endif()

if(WELKIN_CLI OR WELKIN_VIEWER)
  find_package(CLI11 REQUIRED)
  add_library(welkin_command_line STATIC src/command_line/command_line.cpp)
  add_library(welkin::command_line ALIAS welkin_command_line)
  target_link_libraries(welkin_command_line PUBLIC welkin_opencl welkin_files welkin_system welkin_format_once PRIVATE CLI11::CLI11)
  target_compile_options(welkin_command_line PRIVATE -O1)
endif()
