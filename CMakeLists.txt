cmake_minimum_required(VERSION 4.4)
project(Lockscope VERSION 0.2.0 DESCRIPTION "See, explain and safely release the locks on Redis" LANGUAGES CXX)

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
    message(FATAL_ERROR "Lockscope needs GCC 16 or later, and ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_ID} "
        "${CMAKE_CXX_COMPILER_VERSION}. docs/installing.md says how to get it.")
endif()

option(BUILD_TESTING "Build the tests and benchmarks" ON)
set(LOCKSCOPE_UNITY_BYTES 0 CACHE STRING "The most source bytes in a unity translation unit, or 0 for no limit")

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_UNITY_BUILD_RELOCATABLE ON)
set(CMAKE_AUTOMOC ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF) # moc needs no library built, and lint needs only moc.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin" CACHE PATH "Where the programs go")

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM)
    # With paths relative to CCACHE_BASEDIR, all checkouts share the cache. Unless ccache knows that the compiler is
    # GCC, it takes a precompiled header only from the checkout that built it.
    set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" CCACHE_NOHASHDIR=1 CCACHE_DEPEND=1
        CCACHE_INODECACHE=1 CCACHE_COMPILERTYPE=gcc "CCACHE_COMPILERCHECK=string:${CMAKE_CXX_COMPILER_VERSION}"
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime "${CCACHE_PROGRAM}")
endif()
find_program(MOLD_PROGRAM mold)
if(MOLD_PROGRAM)
    set(CMAKE_LINKER_TYPE MOLD)
endif()
# Thin archives: a static library lists its object files, and does not copy them after each edit.
set(CMAKE_CXX_ARCHIVE_CREATE "<CMAKE_AR> qcT <TARGET> <OBJECTS>")
set(CMAKE_CXX_ARCHIVE_FINISH "")

find_package(Qt6 6.4 REQUIRED COMPONENTS Concurrent Core DBus LinguistTools Network Svg Widgets)
find_package(Qt6Keychain REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(hiredis REQUIRED IMPORTED_TARGET hiredis)
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.1)
pkg_check_modules(utf8proc REQUIRED libutf8proc)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp)

# Designated initialisers leave members out on purpose, and a unity build puts .cpp files where GCC expects headers.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wno-subobject-linkage)
add_compile_definitions(QT_DISABLE_DEPRECATED_BEFORE=0x060400 QT_NO_FOREACH $<$<CONFIG:Debug>:_GLIBCXX_ASSERTIONS>)

# Adds all C++ files under `directory` to `target`. A unity build compiles each component, such as core/locks/trace, as one
# translation unit, or as several of at most LOCKSCOPE_UNITY_BYTES each.
function(lockscope_add_sources target directory)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${directory}/*.cpp" "${directory}/*.h")
    target_sources(${target} PRIVATE ${sources})
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    # AUTOMOC does not notice that the glob has found a new file.
    file(REMOVE "${CMAKE_CURRENT_BINARY_DIR}/${target}_autogen/timestamp")

    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH parent)
        cmake_path(RELATIVE_PATH parent BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
        string(REGEX MATCH "^(tests/)?[^/]+(/locks/[^/]+|/[^/]+)?" component "${parent}")
        string(MAKE_C_IDENTIFIER "${component}" component)
        file(SIZE "${source}" source_bytes)
        math(EXPR bytes_${component} "${bytes_${component}} + ${source_bytes}")
        if(LOCKSCOPE_UNITY_BYTES AND bytes_${component} GREATER LOCKSCOPE_UNITY_BYTES)
            math(EXPR index_${component} "${index_${component}} + 1")
            set(bytes_${component} ${source_bytes})
        endif()
        set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${component}${index_${component}}")
    endforeach()
endfunction()

# Compiles resources/<directory> into `target`, as :/<directory>.
function(lockscope_add_resources target directory)
    set(base "${PROJECT_SOURCE_DIR}/resources")
    file(GLOB_RECURSE files CONFIGURE_DEPENDS "${base}/${directory}/*")
    list(FILTER files EXCLUDE REGEX "\\.test\\.json$")
    if(files)
        qt_add_resources(${target} ${directory} PREFIX / BASE "${base}" FILES ${files})
    endif()
endfunction()

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(resources/packaging)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
