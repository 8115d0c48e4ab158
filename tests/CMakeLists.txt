find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

# Optimising the tests would only make them slower to build.
add_compile_options($<$<CONFIG:Release>:-O0>)
add_compile_definitions(_GLIBCXX_ASSERTIONS)

add_library(test-support STATIC)
lockscope_add_sources(test-support "${CMAKE_CURRENT_SOURCE_DIR}/support")
set_source_files_properties(support/Paths.cpp PROPERTIES COMPILE_DEFINITIONS SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_precompile_headers(test-support PRIVATE <QtCore> <QTest> <QSignalSpy> <QSslSocket> <expected> <ranges>)
target_link_libraries(test-support PUBLIC lockscope-core Qt6::Test rapidcheck)

# Builds tests/<suite> into one program, <suite>-tests. Each FooTest.cpp in it is a CTest test, named by its path and
# labelled with the suite.
function(lockscope_add_suite suite)
    add_executable(${suite}-tests)
    lockscope_add_sources(${suite}-tests "${PROJECT_SOURCE_DIR}/tests/${suite}")
    target_link_libraries(${suite}-tests PRIVATE test-support)
    if(suite STREQUAL "core" AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
        target_precompile_headers(${suite}-tests REUSE_FROM test-support)
    endif()

    get_target_property(sources ${suite}-tests SOURCES)
    list(FILTER sources INCLUDE REGEX "Test\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM class)
        cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${PROJECT_SOURCE_DIR}/tests" OUTPUT_VARIABLE name)
        cmake_path(REMOVE_EXTENSION name)
        add_test(NAME ${name} COMMAND ${suite}-tests ${class})
        set_tests_properties(${name} PROPERTIES LABELS ${suite} TIMEOUT 600)
    endforeach()
endfunction()

lockscope_add_suite(core)
add_dependencies(core-tests lockscope-cli)

lockscope_add_suite(ui)
target_precompile_headers(ui-tests PRIVATE <QtWidgets> <QTest> <QSignalSpy> <expected> <ranges>)
target_link_libraries(ui-tests PRIVATE lockscope-ui Qt6::DBus)
add_dependencies(ui-tests lockscope)

add_subdirectory(interop EXCLUDE_FROM_ALL)
add_subdirectory(bench EXCLUDE_FROM_ALL)
