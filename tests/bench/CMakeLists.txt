add_executable(lockscope-bench ../ui/main.cpp)
lockscope_add_sources(lockscope-bench "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(lockscope-bench PRIVATE test-support lockscope-ui)
# The linker may take this program's copy of any inline function, for the code that is measured too.
target_compile_options(lockscope-bench PRIVATE $<$<CONFIG:Release>:-O2>)
