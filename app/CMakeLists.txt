add_executable(lockscope main.cpp)
target_link_libraries(lockscope PRIVATE lockscope-ui)

add_executable(lockscope-cli)
lockscope_add_sources(lockscope-cli "${CMAKE_CURRENT_SOURCE_DIR}/cli")
target_precompile_headers(lockscope-cli PRIVATE <QtCore> <expected> <ranges>)
target_link_libraries(lockscope-cli PRIVATE lockscope-core)
