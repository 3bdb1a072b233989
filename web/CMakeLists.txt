campwatch_source_folders(folders web)
campwatch_unity_sources(sources ${folders})
if(NOT sources)
    return()
endif()

# The page defines its own assets(), in place of the core's. It holds the shaders, the latest edition's tables and
# index, and the first scenario. The rest is downloaded.
set(manifests ${asset_paths})
list(FILTER manifests INCLUDE REGEX "^editions/[0-9]+[.]json$")
list(LENGTH manifests latest)
set(kept ${asset_paths})
list(FILTER kept INCLUDE REGEX "^(shaders|data)/")
list(REMOVE_ITEM kept data/talents.json)
list(APPEND kept editions/${latest}/manifest.json editions/${latest}/index.json scenarios/windrise.json
    new_player/team.json)
set(indexes "${CMAKE_CURRENT_BINARY_DIR}/indexes")
set(content "${CMAKE_CURRENT_BINARY_DIR}/content")
set(embedded "${CMAKE_CURRENT_BINARY_DIR}/page_assets.cpp")
add_custom_command(OUTPUT "${embedded}"
    COMMAND "${CMAKE_COMMAND}" -E rm -rf "${indexes}"
    COMMAND index_editions "${indexes}"
    COMMAND "${CMAKE_COMMAND}" "-DASSETS=${assets_dir}" "-DPATHS=${asset_paths}" "-DOUTPUT=${embedded}"
        "-DINDEXES=${indexes}" "-DKEPT=${kept}" "-DCONTENT=${content}" -P "${embed_script}"
    DEPENDS index_editions ${asset_files} "${embed_script}"
    COMMENT "Indexing the editions" VERBATIM)

set(tools "${PROJECT_SOURCE_DIR}/tools")
file(GLOB body_files CONFIGURE_DEPENDS "${assets_dir}/bodies/*.txt")
set(body_inputs "${assets_dir}/scenarios/windrise.json" ${body_files})
set(bodies "${CMAKE_CURRENT_BINARY_DIR}/page_bodies.cpp")
add_custom_command(OUTPUT "${bodies}"
    COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} "${tools}/embed-bodies.mjs" "${bodies}" ${body_inputs}
    DEPENDS "${tools}/embed-bodies.mjs" ${body_inputs}
    COMMENT "Embedding the bodies" VERBATIM)
set_source_files_properties("${embedded}" "${bodies}" PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

campwatch_executable(page ${sources} "${embedded}" "${bodies}")
target_link_libraries(page PRIVATE imgui)
set_target_properties(page PROPERTIES OUTPUT_NAME campwatch RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_link_options(page PRIVATE
    --no-entry
    -sMODULARIZE -sEXPORT_ES6 -sEXPORT_NAME=createCampwatch -sENVIRONMENT=web,worker
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sFILESYSTEM=0
    -sEXPORTED_FUNCTIONS=_malloc,_free
    -sEXPORTED_RUNTIME_METHODS=UTF8ToString,stringToNewUTF8)

# Nothing asks for a type at run time, and each lambda in a std::function would carry its name.
target_compile_options(page PRIVATE -fno-rtti)

# An optimised link stops at the linker's own output, whose relocations the split needs, and the split finishes it. The
# `wasm-dev` preset does not split.
set(linked "$<TARGET_FILE_DIR:page>/campwatch.wasm")
set(finish "")
if(CMAKE_BUILD_TYPE STREQUAL "Release")
    # Strings that are not merged stay in the order of the code that uses them, which compresses better.
    set_target_properties(page PROPERTIES SUFFIX .wasm LINK_FLAGS "--oformat=bare -Wl,--emit-relocs -Wl,-O0")
    # Folding a function into its only caller makes the download larger.
    target_link_options(page PRIVATE --profiling-funcs -Wl,--no-demangle -Wno-experimental
        -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=0)
    set(finish "${CMAKE_CXX_COMPILER}" "$<TARGET_PROPERTY:page,LINK_OPTIONS>")
endif()
set(modules "${CMAKE_CURRENT_BINARY_DIR}/modules")
add_custom_command(OUTPUT "${modules}/campwatch.wasm"
    COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} "${tools}/split-module.mjs" "${linked}" "${modules}" ${finish}
    DEPENDS page "${tools}/split-module.mjs" "${tools}/linked-module.mjs" "${tools}/function-order.mjs"
        "${tools}/wasm-binary.mjs"
    COMMENT "Splitting the page's code" VERBATIM COMMAND_EXPAND_LISTS)

set(site "${CAMPWATCH_OUTPUT_DIR}/site")
add_custom_target(site ALL
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DMODULES=${modules}" "-DCONTENT=${content}"
        "-DSITE=${site}" -P "${PROJECT_SOURCE_DIR}/cmake/assemble_site.cmake"
    DEPENDS "${modules}/campwatch.wasm"
    COMMENT "Assembling ${site}" VERBATIM)
if(CMAKE_BUILD_TYPE STREQUAL "Release")
    add_custom_command(TARGET site POST_BUILD
        COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} "${tools}/minify-site.mjs" "${site}" "${EMSCRIPTEN_ROOT_PATH}" VERBATIM)
endif()
