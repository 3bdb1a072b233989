# Installs the core as the CMake package `campwatch`, with the one target campwatch::core.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/campwatch")
set(include_dir "${CMAKE_INSTALL_INCLUDEDIR}/campwatch")

set_target_properties(campwatch_core PROPERTIES EXPORT_NAME core)
target_link_libraries(campwatch_core INTERFACE $<INSTALL_INTERFACE:glm::glm-header-only>)
install(TARGETS campwatch_core EXPORT campwatchTargets INCLUDES DESTINATION "${include_dir}")
if(TARGET campwatch_zlib)
    install(TARGETS campwatch_zlib EXPORT campwatchTargets)
endif()
install(DIRECTORY core compat/ DESTINATION "${include_dir}" FILES_MATCHING REGEX "\\.(hpp|def|inc)$")
install(EXPORT campwatchTargets NAMESPACE campwatch:: DESTINATION "${package_dir}")

configure_file(cmake/campwatchConfig.cmake.in campwatchConfig.cmake @ONLY)
# Each release keeps the interface of those before it, so a project that asks for an older one takes this.
write_basic_package_version_file(campwatchConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/campwatchConfig.cmake" "${PROJECT_BINARY_DIR}/campwatchConfigVersion.cmake"
    DESTINATION "${package_dir}")
