# Against the Mitsuba that is installed in Python_EXECUTABLE, with the options of its wheels.
find_package(Python REQUIRED COMPONENTS Interpreter)
execute_process(
  COMMAND ${Python_EXECUTABLE} -c "import drjit, mitsuba, nanobind; print(mitsuba.MI_VERSION, mitsuba.__path__[0], drjit.__path__[0], nanobind.include_dir(), sep=';', end='')"
  OUTPUT_VARIABLE found COMMAND_ERROR_IS_FATAL ANY)
list(POP_FRONT found version mitsuba drjit nanobind)

add_library(welkin_mitsuba MODULE emitter.cpp)
set_target_properties(welkin_mitsuba PROPERTIES PREFIX "" OUTPUT_NAME welkin
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/mitsuba/plugins INSTALL_RPATH "$ORIGIN/../.."
  INSTALL_RPATH_USE_LINK_PATH OFF)
target_include_directories(welkin_mitsuba SYSTEM PRIVATE ${mitsuba}/include ${drjit}/include ${nanobind} ${nanobind}/../ext/robin_map/include)
target_compile_definitions(welkin_mitsuba PRIVATE MI_ENABLE_LLVM=1 MI_ENABLE_CUDA=1 MI_ENABLE_AUTODIFF=1 MI_ENABLE_EMBREE=1)
target_compile_options(welkin_mitsuba PRIVATE -march=haswell -fno-strict-aliasing)
target_link_libraries(welkin_mitsuba PRIVATE welkin::files welkin_shared_sources ${mitsuba}/libmitsuba.so)

file(GENERATE OUTPUT ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/mitsuba/version.txt CONTENT "${version}\n")
install(TARGETS welkin_mitsuba DESTINATION ${CMAKE_INSTALL_LIBDIR}/mitsuba/plugins COMPONENT mitsuba)
install(FILES ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/mitsuba/version.txt DESTINATION ${CMAKE_INSTALL_LIBDIR}/mitsuba COMPONENT mitsuba)
