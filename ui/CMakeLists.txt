# QScintilla ships no CMake package.
find_library(QSCINTILLA_LIBRARY qscintilla2_qt6 REQUIRED)
get_target_property(qt_headers Qt6::Core INTERFACE_INCLUDE_DIRECTORIES)
find_path(QSCINTILLA_INCLUDE_DIR Qsci/qsciscintilla.h HINTS ${qt_headers} REQUIRED)

add_library(lockscope-ui STATIC)
lockscope_add_sources(lockscope-ui "${CMAKE_CURRENT_SOURCE_DIR}")
lockscope_add_resources(lockscope-ui icons)
lockscope_add_resources(lockscope-ui style)
file(GLOB_RECURSE manual CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*")
qt_add_resources(lockscope-ui manual PREFIX /manual BASE "${PROJECT_SOURCE_DIR}"
    FILES "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/CHANGELOG.md" ${manual})
target_include_directories(lockscope-ui SYSTEM PUBLIC "${QSCINTILLA_INCLUDE_DIR}")
target_precompile_headers(lockscope-ui PRIVATE <QtWidgets> <expected> <ranges>)
target_link_libraries(lockscope-ui PUBLIC lockscope-core Qt6::Widgets "${QSCINTILLA_LIBRARY}" PRIVATE Qt6::DBus Qt6::Svg)

set(catalogue "${CMAKE_CURRENT_BINARY_DIR}/lockscope_ko.qm")
set(translation "${PROJECT_SOURCE_DIR}/resources/translations/lockscope_ko.ts")
add_custom_command(OUTPUT "${catalogue}" DEPENDS "${translation}"
    COMMAND Qt6::lrelease -silent "${translation}" -qm "${catalogue}")
qt_add_resources(lockscope-ui translations PREFIX /translations BASE "${CMAKE_CURRENT_BINARY_DIR}" FILES "${catalogue}")
