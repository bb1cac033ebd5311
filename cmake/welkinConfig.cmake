# Gives welkin::welkin, welkin::kernels, and those of welkin::files and welkin::opencl that were built. A host that
# does not use the last needs no OpenCL.
find_package(OpenCL QUIET)
include(${CMAKE_CURRENT_LIST_DIR}/welkinTargets.cmake)
