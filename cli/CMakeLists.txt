file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(welkin_cli ${sources})
set_target_properties(welkin_cli PROPERTIES OUTPUT_NAME welkin)
target_link_libraries(welkin_cli PRIVATE welkin_tracer nlohmann_json::nlohmann_json)
