cmake_minimum_required(VERSION 3.25)
project(campwatch VERSION 2.0.0 LANGUAGES C CXX)

option(CAMPWATCH_PROGRAMS "Build the program, the page, the benchmarks and the tests" ${PROJECT_IS_TOP_LEVEL})
option(CAMPWATCH_PRECOMPILE "Precompile the standard headers, for quick edits" OFF)
option(CAMPWATCH_FUZZ "Build the fuzzers in tests/fuzz" OFF)
set(CAMPWATCH_OUTPUT_DIR "${PROJECT_BINARY_DIR}/out" CACHE PATH "Where the finished programs and site are copied")

include(cmake/ccache.cmake)
include(cmake/dependencies.cmake)
include(cmake/compiler.cmake)
include(cmake/targets.cmake)
include(cmake/assets.cmake)

add_subdirectory(core)
if(PROJECT_IS_TOP_LEVEL)
    include(cmake/package.cmake)
endif()

if(CAMPWATCH_PROGRAMS)
    campwatch_program(campwatch cli)
    target_compile_definitions(campwatch_program PRIVATE CAMPWATCH_VERSION="${PROJECT_VERSION}")
    # With the editions' indexes, the program reads a kit or a file of gear only when it is used.
    campwatch_executable(index_editions tools/index_editions.cpp)
    if(EMSCRIPTEN)
        # The JavaScript package loads this module with a script of its own, js/engine.js, which goes by the names of
        # its imports and exports. -lexports.js keeps an optimised link from shortening them.
        target_link_options(campwatch_program PRIVATE -lexports.js -sEXPORTED_FUNCTIONS=_main,_malloc,_free)
        # It runs once, so it is linked the quickest way.
        target_link_options(index_editions PRIVATE
            -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME -sASSERTIONS=0 -O0 -Wl,--lto-O0)
    endif()
    set(program_assets "${PROJECT_BINARY_DIR}/program_assets.cpp")
    add_custom_command(OUTPUT "${program_assets}"
        COMMAND "${CMAKE_COMMAND}" -E rm -rf "${PROJECT_BINARY_DIR}/indexes"
        COMMAND index_editions "${PROJECT_BINARY_DIR}/indexes"
        COMMAND "${CMAKE_COMMAND}" "-DASSETS=${assets_dir}" "-DPATHS=${asset_paths}" "-DOUTPUT=${program_assets}"
            "-DINDEXES=${PROJECT_BINARY_DIR}/indexes" -P "${embed_script}"
        DEPENDS index_editions ${asset_files} "${embed_script}"
        COMMENT "Indexing the editions for the program" VERBATIM)
    set_source_files_properties("${program_assets}" PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
    add_library(program_assets OBJECT "${program_assets}")
    target_compile_options(program_assets PRIVATE ${campwatch_options})
    target_link_libraries(program_assets PRIVATE campwatch::core)
    campwatch_program(campwatch_bench bench)
    target_link_libraries(campwatch_program PRIVATE program_assets)
    target_link_libraries(campwatch_bench_program PRIVATE program_assets)
    if(EMSCRIPTEN)
        add_subdirectory(web)
    else()
        # The page's bodies need no browser, so the tests and the contact sheet build them natively.
        campwatch_unity_sources(body_sources web/bodies)
        add_library(campwatch_bodies STATIC EXCLUDE_FROM_ALL ${body_sources})
        target_compile_options(campwatch_bodies PRIVATE ${campwatch_options})
        target_link_libraries(campwatch_bodies PUBLIC campwatch::core)
        set_target_properties(campwatch_bodies PROPERTIES CAMPWATCH_OWN ON)
        campwatch_executable(draw_bodies EXCLUDE_FROM_ALL tools/draw_bodies.cpp)
        target_link_libraries(draw_bodies PRIVATE campwatch_bodies)
        enable_testing()
        add_subdirectory(tests)
    endif()
endif()
