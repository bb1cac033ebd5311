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
                        "Set CC and CXX to GCC 16, and configure in an empty build directory.")
  endif()
  set(CMAKE_${language}_STANDARD 23)
  set(CMAKE_${language}_STANDARD_REQUIRED ON)
  set(CMAKE_${language}_EXTENSIONS OFF)
endforeach()
# No source is a module, and the scan for them doubles the work of the preprocessor.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# Clang counts #embed as an extension before C++26.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-c23-extensions>)
