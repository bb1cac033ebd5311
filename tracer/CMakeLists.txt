find_package(TBB REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB WELKIN_KERNEL_FILES CONFIGURE_DEPENDS kernels/*)
add_library(welkin_tracer STATIC ${sources})
welkin_embed(welkin_tracer kernels welkin::tracer kSource ${CMAKE_CURRENT_SOURCE_DIR}/kernels/entry.cl)
target_include_directories(welkin_tracer INTERFACE ..)
target_compile_options(welkin_tracer PRIVATE -Wno-psabi)
target_link_libraries(welkin_tracer PUBLIC welkin::command_line welkin::kernels PRIVATE TBB::tbb)
