include(GNUInstallDirs)

install(TARGETS lockscope lockscope-cli)
install(FILES lockscope.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(FILES org.lockscope.Lockscope.metainfo.xml DESTINATION "${CMAKE_INSTALL_DATADIR}/metainfo")
install(FILES ../icons/lockscope.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
install(FILES lockscope.1 lockscope-cli.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
foreach(program IN ITEMS lockscope lockscope-cli)
    install(FILES completion.bash DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME ${program})
endforeach()
set(doc_directory "${CMAKE_INSTALL_DATADIR}/doc/lockscope")
install(FILES "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/CHANGELOG.md" DESTINATION "${doc_directory}")
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION "${doc_directory}" RENAME copyright)
install(FILES lockscope-record.service DESTINATION "${doc_directory}/examples")
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" DESTINATION "${doc_directory}")

set_target_properties(lockscope lockscope-cli PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/lockscope")
install(CODE "
    set(prefix \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\")
    execute_process(COMMAND_ERROR_IS_FATAL ANY
        COMMAND \"${CMAKE_CURRENT_SOURCE_DIR}/copy-gcc-runtime\" \"${CMAKE_CXX_COMPILER}\"
            \"\${prefix}/lib/lockscope\" \"\${prefix}/${doc_directory}/gcc-runtime.txt\")")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME lockscope)
set(CPACK_PACKAGE_CONTACT "The Lockscope maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Lockscope shows the live locks on Redis nodes, explains why one is stuck and\n\
force-releases it as its library would. It also has a Lua workbench and lessons.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION database)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is run or loaded rather than linked: the sandbox's server, plugins for the display and icons, and fonts that have Korean.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "redis-server | valkey-server, qt6-qpa-plugins, \
libqt6svg6 (<< 6.7.2-5) | qt6-svg-plugins, fonts-dejavu-core, fonts-noto-cjk")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ca-certificates, openssh-client, qt6-translations-l10n")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gnome-keyring | kwalletmanager, fonts-jetbrains-mono")
include(CPack)
