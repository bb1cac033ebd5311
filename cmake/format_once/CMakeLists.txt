# A target that links this compiles faster; see the file `format`.
add_library(welkin_format_once STATIC format_once.cpp)
target_include_directories(welkin_format_once SYSTEM PUBLIC .)
