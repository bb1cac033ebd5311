# At install time: copies what `program` links into the prefix, apart from the machine's own runtimes. The copies
# get names of their own. Under its usual name, our oneTBB would stand in for the newer one of a host loaded later.
find_program(patchelf patchelf REQUIRED)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${program} RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+|z)\\.so")
list(FILTER libraries EXCLUDE REGEX "/libwelkin[^/]*$")
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  string(REPLACE ".so" "-welkin.so" private ${name})
  file(REAL_PATH ${library} library)
  file(COPY_FILE ${library} ${CMAKE_INSTALL_PREFIX}/lib/${private})
  execute_process(COMMAND ${patchelf} --set-soname ${private} ${CMAKE_INSTALL_PREFIX}/lib/${private} COMMAND_ERROR_IS_FATAL ANY)
  list(APPEND renames --replace-needed ${name} ${private})
endforeach()
file(GLOB binaries ${CMAKE_INSTALL_PREFIX}/bin/* ${CMAKE_INSTALL_PREFIX}/lib/*.so*)
execute_process(COMMAND ${patchelf} ${renames} ${binaries} COMMAND_ERROR_IS_FATAL ANY)
