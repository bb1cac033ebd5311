# The compilers and languages that Welkin's own sources need. What a host compiles for itself needs less: see
# docs/renderer.md.
set(WELKIN_OLDEST_GNU 16)
set(WELKIN_OLDEST_Clang 22)
if(CMAKE_CROSSCOMPILING)
  set(WELKIN_OLDEST_GNU 15)
endif()
foreach(language C CXX)
  set(id ${CMAKE_${language}_COMPILER_ID})
  set(version ${CMAKE_${language}_COMPILER_VERSION})
  if(NOT DEFINED WELKIN_OLDEST_${id} OR version VERSION_LESS "${WELKIN_OLDEST_${id}}")
    message(FATAL_ERROR "Welkin needs GCC 16 or newer, and ${CMAKE_${language}_COMPILER} is ${id} ${version}. "
                        "Set CC and CXX to GCC 16, and configure in an empty build directory. A host on an older "
                        "compiler can use an installed Welkin, or its wheel.")
  endif()
  set(CMAKE_${language}_STANDARD 23)
  set(CMAKE_${language}_STANDARD_REQUIRED ON)
  set(CMAKE_${language}_EXTENSIONS OFF)
endforeach()
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  include(CheckSourceCompiles)
  check_source_compiles(CXX "#include <version>\nstatic_assert(_GLIBCXX_RELEASE >= ${WELKIN_OLDEST_GNU});\nint main() {}"
                        WELKIN_LIBRARY_IS_RECENT)
  if(NOT WELKIN_LIBRARY_IS_RECENT)
    message(FATAL_ERROR "Welkin needs the C++ library of GCC 16 or newer, and ${CMAKE_CXX_COMPILER} uses another. "
                        "Add --gcc-install-dir to CXXFLAGS, and configure in an empty build directory.")
  endif()
endif()
# No source is a module, and the scan for them doubles the work of the preprocessor.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# Clang counts #embed as an extension before C++26. Under Clang, doctest includes <ciso646>, which has a #warning.
add_compile_options("$<$<CXX_COMPILER_ID:Clang>:-Wno-c23-extensions;-Wno-cpp>")
