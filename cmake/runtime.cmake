# Links a hidden copy of this compiler's C++ library into each program and library, so that they load beside the
# older libstdc++.so of a host or of another machine.
#
# What a process must have only one of is left out of the copy, and so comes from that libstdc++.so, where it has not
# changed for many releases. Memory and exceptions can then pass between Welkin's libraries, OpenEXR, oneTBB and a
# host with its own operator new.
set(shared_with_the_process
    "^(new|del)_op" "^new_handler\\."  # the heap
    "^eh_globals\\."                   # each thread's exceptions in flight
    "^guard\\.")                       # the locks around local statics, which the sanitizers watch

execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libstdc++.a
                OUTPUT_VARIABLE whole OUTPUT_STRIP_TRAILING_WHITESPACE)
if(NOT IS_ABSOLUTE "${whole}")
  message(FATAL_ERROR "${CMAKE_CXX_COMPILER} has no libstdc++.a. Install it, or configure with "
                      "-DWELKIN_CARRY_RUNTIME=OFF for a Welkin that needs this compiler's libstdc++.so to run.")
endif()

set(runtime ${PROJECT_BINARY_DIR}/libwelkin_runtime.a)
set(draft ${PROJECT_BINARY_DIR}/CMakeFiles/runtime.a)
execute_process(COMMAND ${CMAKE_STRIP} --strip-debug -o ${draft} ${whole} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${CMAKE_AR} t ${draft} OUTPUT_VARIABLE members COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" members "${members}")
list(JOIN shared_with_the_process "|" pattern)
list(FILTER members INCLUDE REGEX "${pattern}")
execute_process(COMMAND ${CMAKE_AR} dD ${draft} ${members} COMMAND_ERROR_IS_FATAL ANY)
file(COPY_FILE ${draft} ${runtime} ONLY_IF_DIFFERENT)

# This variable ends each link command, so the copy comes after all that needs it and before libstdc++.so. libgcc.a
# gives the arithmetic of the newer floating-point types, and leaves the unwinder to libgcc_s.so.
string(APPEND CMAKE_CXX_STANDARD_LIBRARIES " \"${runtime}\" -lgcc")
add_link_options(LINKER:--exclude-libs,libwelkin_runtime.a LINKER:--gc-sections)
