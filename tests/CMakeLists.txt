find_package(doctest REQUIRED)
find_package(benchmark REQUIRED)
find_package(OpenEXR 3 REQUIRED)
find_package(Threads REQUIRED)
find_program(WELKIN_OCLGRIND oclgrind)

add_library(welkin_test_support INTERFACE)
target_include_directories(welkin_test_support INTERFACE .)
target_link_libraries(welkin_test_support INTERFACE welkin_opencl welkin_files welkin_opencl_compiler welkin_core Threads::Threads)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp shared_types/*.cpp kernels/*.cpp plugin/*.cpp atmosphere/*.cpp viewer/*.cpp stress/*.cpp)
add_executable(welkin-tests ${sources} ../cli/direction_list.cpp ../cli/headings.cpp)
target_link_libraries(welkin-tests PRIVATE welkin_test_support welkin_tracer doctest::doctest)
target_compile_definitions(welkin-tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
set_source_files_properties(stress/parsers_test.cpp shared_types/probe_test.cpp PROPERTIES COMPILE_DEFINITIONS WELKIN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(welkin-tests PRIVATE -O1)
set_source_files_properties(kernels/inlined_host.cpp atmosphere/monte_carlo.cpp PROPERTIES COMPILE_OPTIONS "-O3;-ffast-math")

# A test for each suite that the sources name, and another, SUITE-reference, for its cases that need reference data.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
foreach(source IN LISTS sources)
  file(READ ${source} text)
  string(REGEX MATCHALL "TEST_SUITE\\(\"[^\"]+|TEST_CASE|REFERENCE_CASE" marks "${text}")
  foreach(mark IN LISTS marks)
    if(mark MATCHES "\"(.+)")
      set(suite ${CMAKE_MATCH_1})
    elseif(mark STREQUAL "TEST_CASE" AND NOT TEST ${suite})
      add_test(NAME ${suite} COMMAND welkin-tests --test-suite=${suite} --test-case-exclude=reference:*)
    elseif(mark STREQUAL "REFERENCE_CASE" AND NOT TEST ${suite}-reference)
      add_test(NAME ${suite}-reference COMMAND welkin-tests --test-suite=${suite} --test-case=reference:*)
      set_tests_properties(${suite}-reference PROPERTIES SKIP_REGULAR_EXPRESSION "test cases: +0 ")
    endif()
  endforeach()
endforeach()

set(oclgrind ${WELKIN_OCLGRIND} --check-api --data-races)
add_test(NAME oclgrind COMMAND ${oclgrind} $<TARGET_FILE:welkin-tests> --test-suite=opencl)
# Of each stage that builds an atmosphere, only the first and last group of items: all would take an hour.
add_test(NAME oclgrind-build COMMAND ${oclgrind} --quick $<TARGET_FILE:welkin-tests> --test-suite=opencl-build)
set_tests_properties(oclgrind oclgrind-build PROPERTIES COST 100 DISABLED $<NOT:$<BOOL:${WELKIN_OCLGRIND}>>
                     FAIL_REGULAR_EXPRESSION "Invalid |data race|Oclgrind - |Unaligned|OCLGRIND FATAL")

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(welkin-fuzz stress/parsers.cpp ../cli/direction_list.cpp ../cli/headings.cpp)
  target_link_libraries(welkin-fuzz PRIVATE welkin_test_support welkin_tracer -fsanitize=fuzzer)
endif()

add_library(welkin_lost_device MODULE stress/lost_device.c)
add_library(welkin_crashing_compiler MODULE shared_types/crashing_compiler.c)

file(GLOB sources CONFIGURE_DEPENDS bench/*.cpp)
add_executable(welkin-bench ${sources})
target_link_libraries(welkin-bench PRIVATE welkin_test_support welkin::command_line benchmark::benchmark OpenEXR::OpenEXR)
set_source_files_properties(bench/inlined.cpp PROPERTIES COMPILE_OPTIONS "-march=native;-Wno-psabi")
