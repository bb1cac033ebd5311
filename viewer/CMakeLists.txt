find_package(glfw3 3.3 REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS GLX EGL)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
find_file(WELKIN_FONT Roboto-Regular.ttf PATHS /usr/share/fonts/truetype/roboto/unhinted/RobotoTTF REQUIRED)
find_program(WELKIN_GLAD_PYTHON python3 HINTS /usr/bin REQUIRED DOC "A Python that has glad 2")

set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
  COMMAND ${WELKIN_GLAD_PYTHON} -m glad --quiet --reproducible --api gl:core=3.3 --extensions "" --out-path ${glad} c
  VERBATIM)
add_library(welkin_glad STATIC ${glad}/src/gl.c)
target_include_directories(welkin_glad SYSTEM PUBLIC ${glad}/include)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(welkin-viewer ${sources})
set_source_files_properties(gl/style.cpp PROPERTIES COMPILE_DEFINITIONS WELKIN_FONT="${WELKIN_FONT}")
target_include_directories(welkin-viewer PRIVATE .)
target_compile_options(welkin-viewer PRIVATE -O1)
target_compile_definitions(welkin-viewer PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(welkin-viewer PRIVATE welkin_tracer welkin_glad PkgConfig::imgui glfw OpenGL::GLX OpenGL::EGL ${CMAKE_DL_LIBS})
