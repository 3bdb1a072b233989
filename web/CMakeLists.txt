campwatch_source_folders(folders web)
campwatch_unity_sources(sources ${folders})
if(NOT sources)
    return()
endif()

campwatch_executable(page ${sources})
target_link_libraries(page PRIVATE imgui)
set_target_properties(page PROPERTIES OUTPUT_NAME campwatch RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_link_options(page PRIVATE
    --no-entry
    -sMODULARIZE -sEXPORT_ES6 -sEXPORT_NAME=createCampwatch -sENVIRONMENT=web,worker
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sFILESYSTEM=0
    -sEXPORTED_FUNCTIONS=_malloc,_free
    -sEXPORTED_RUNTIME_METHODS=UTF8ToString,stringToNewUTF8)

set(site "${CAMPWATCH_OUTPUT_DIR}/site")
add_custom_target(site ALL
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DMODULE=${CMAKE_CURRENT_BINARY_DIR}/campwatch"
        "-DSITE=${site}" -P "${PROJECT_SOURCE_DIR}/cmake/assemble_site.cmake"
    DEPENDS page
    COMMENT "Assembling ${site}" VERBATIM)
