# `cmake --install` and `cpack` give the component `system`. The component `python` is the Python package with all
# that it links; wheels and the Blender extension are made of it.
include(CMakePackageConfigHelpers)

foreach(target welkin welkin_kernels welkin_opencl welkin_files)
  if(TARGET ${target})
    string(REPLACE "welkin_" "" name ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS ${target} EXPORT welkin COMPONENT system INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endif()
endforeach()
foreach(target welkin_cli welkin-viewer welkin-kernel-trial)
  if(TARGET ${target})
    install(TARGETS ${target} COMPONENT system)
  endif()
endforeach()
install(DIRECTORY plugin/include/welkin/ kernels shared_types DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/welkin COMPONENT system
        PATTERN entry EXCLUDE)
install(DIRECTORY presets DESTINATION ${CMAKE_INSTALL_DATADIR}/welkin COMPONENT system)
install(FILES LICENSE NOTICE.md DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT system)

install(EXPORT welkin NAMESPACE welkin:: FILE welkinTargets.cmake DESTINATION lib/cmake/welkin COMPONENT system)
write_basic_package_version_file(welkinConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/welkinConfig.cmake ${PROJECT_BINARY_DIR}/welkinConfigVersion.cmake DESTINATION lib/cmake/welkin COMPONENT system)

function(welkin_pkg_config target requires)
  if(TARGET ${target})
    string(REPLACE "_" "-" name ${target})
    configure_file(cmake/welkin.pc.in ${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION lib/pkgconfig COMPONENT system)
  endif()
endfunction()
welkin_pkg_config(welkin "")
welkin_pkg_config(welkin_files "welkin")
welkin_pkg_config(welkin_opencl "welkin, OpenCL")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Welkin authors")
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} welkin system /)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS tzdata)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ocl-icd-opencl-dev)
include(CPack)

if(NOT WELKIN_CLI)
  return()
endif()

# The package in the build tree, for PYTHONPATH=build/site.
file(GLOB python_files CONFIGURE_DEPENDS plugin/python/welkin/*.py plugin/python/welkin/py.typed plugin/hosts/mitsuba/*.py)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/site/welkin)
foreach(path ${python_files} ${PROJECT_BINARY_DIR}/lib ${PROJECT_BINARY_DIR}/bin)
  cmake_path(GET path FILENAME name)
  file(CREATE_LINK ${path} ${PROJECT_BINARY_DIR}/site/welkin/${name} SYMBOLIC)
endforeach()

set(python COMPONENT python EXCLUDE_FROM_ALL)
install(FILES ${python_files} LICENSE NOTICE.md DESTINATION . ${python})
install(TARGETS welkin_cli welkin-kernel-trial welkin welkin_files welkin_opencl
        RUNTIME ${python} LIBRARY ${python} NAMELINK_SKIP)
install(CODE "set(program $<TARGET_FILE:welkin_cli>)" ${python})
install(SCRIPT cmake/bundle.cmake ${python})

set(extension ${PROJECT_BINARY_DIR}/blender)
add_custom_target(welkin_blender
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${extension}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/plugin/hosts/blender ${extension}
  COMMAND ${CMAKE_COMMAND} --install . --component python --prefix ${extension}/welkin --strip >/dev/null
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${extension}/welkin/bin
  COMMAND cd ${extension} && ${CMAKE_COMMAND} -E tar cf ../welkin-blender.zip --format=zip *
  DEPENDS welkin_cli welkin-kernel-trial)
