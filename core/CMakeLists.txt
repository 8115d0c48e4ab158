# All of core, for the programs and the tests.
add_library(lockscope-core INTERFACE)

# Adds the static library of `directory`. For locks/trace, its target is core-locks-trace.
#   DEPENDS    the directories that it may use, with those that they depend on
#   LINKS      third-party libraries
#   RESOURCES  directories under resources/
function(lockscope_add_library directory)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "DEPENDS;LINKS;RESOURCES")
    string(REPLACE "/" "-" target "core-${directory}")
    list(TRANSFORM arg_DEPENDS REPLACE "/" "-")
    list(TRANSFORM arg_DEPENDS PREPEND "core-")

    add_library(${target} STATIC)
    lockscope_add_sources(${target} "${CMAKE_CURRENT_SOURCE_DIR}/${directory}")
    foreach(resource_directory IN LISTS arg_RESOURCES)
        lockscope_add_resources(${target} ${resource_directory})
    endforeach()
    target_link_libraries(${target} PUBLIC ${arg_DEPENDS} PRIVATE ${arg_LINKS})
    target_link_libraries(lockscope-core INTERFACE ${target})
    if(arg_DEPENDS AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
        target_precompile_headers(${target} REUSE_FROM core-base)
    endif()

    # A program links all libraries, which would hide an undeclared dependency. So each is also linked on its own.
    if(CMAKE_BUILD_TYPE STREQUAL "Debug")
        add_library(${target}-link-check MODULE $<TARGET_OBJECTS:${target}>)
        set_target_properties(${target}-link-check PROPERTIES AUTOMOC OFF UNITY_BUILD OFF)
        target_link_libraries(${target}-link-check PRIVATE ${target})
        target_link_options(${target}-link-check PRIVATE LINKER:--no-undefined LINKER:--strip-all)
    endif()
endfunction()

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# hiredis defines this, and the shared precompiled header is valid only with equal definitions.
add_compile_definitions(_FILE_OFFSET_BITS=64)

lockscope_add_library(base LINKS ${utf8proc_LINK_LIBRARIES} RESOURCES lua)
lockscope_add_library(keys DEPENDS base)
lockscope_add_library(redis DEPENDS base LINKS PkgConfig::hiredis)
lockscope_add_library(config DEPENDS redis LINKS PkgConfig::yaml)
lockscope_add_library(sandbox DEPENDS redis)
lockscope_add_library(deployment DEPENDS keys config LINKS qt6keychain)

# The lock half. It never depends on script/.
lockscope_add_library(locks/engine DEPENDS redis)
lockscope_add_library(locks/formats DEPENDS keys redis RESOURCES formats)
lockscope_add_library(locks/inspect DEPENDS deployment locks/formats)
lockscope_add_library(locks/record DEPENDS locks/inspect)
lockscope_add_library(locks/trace DEPENDS locks/inspect LINKS PkgConfig::xxhash)
lockscope_add_library(locks/release DEPENDS locks/trace)
lockscope_add_library(locks/report DEPENDS locks/release)
lockscope_add_library(locks/alert DEPENDS locks/report)

# The script half. It never depends on locks/.
lockscope_add_library(script/lua DEPENDS base LINKS PkgConfig::lua)
lockscope_add_library(script/semantic DEPENDS redis script/lua)
lockscope_add_library(script/functions DEPENDS deployment script/semantic)
lockscope_add_library(script/callparser DEPENDS script/functions)
lockscope_add_library(script/lint DEPENDS script/callparser)
lockscope_add_library(script/store DEPENDS script/callparser)
lockscope_add_library(script/run DEPENDS script/lint LINKS nlohmann_json::nlohmann_json)
lockscope_add_library(script/testcase DEPENDS sandbox script/run)
lockscope_add_library(script/dryrun DEPENDS script/testcase)
lockscope_add_library(script/model DEPENDS script/dryrun)
lockscope_add_library(script/console DEPENDS script/model)
lockscope_add_library(script/project DEPENDS script/store script/console)

# What is built on either half, or on both.
lockscope_add_library(demo DEPENDS sandbox deployment locks/engine)
lockscope_add_library(lab DEPENDS sandbox script/run RESOURCES locks)
lockscope_add_library(session DEPENDS locks/record locks/alert demo)
lockscope_add_library(lessons DEPENDS script/project demo lab RESOURCES lessons)

target_include_directories(core-base PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(core-base PUBLIC Qt6::Core Qt6::Concurrent Qt6::Network)
target_precompile_headers(core-base PRIVATE <QtCore> <QSslSocket> <expected> <ranges>)
set_source_files_properties(base/ApplicationInfo.cpp PROPERTIES COMPILE_DEFINITIONS LOCKSCOPE_VERSION="${PROJECT_VERSION}")
if(LOCKSCOPE_UNITY_BYTES)
    # Each instantiates the whole recording schema, and compiles as slowly as a full unity unit.
    set_source_files_properties(locks/record/clip/Pseudonymizer.cpp locks/record/format/Serialization.cpp
        PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
