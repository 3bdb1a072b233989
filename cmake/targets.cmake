# Sources whose speed matters less than the size of the page's download: they run as a fight is loaded, edited or
# inspected, or for a handful of things on each tick or frame.
set(campwatch_cold_sources
    "core/(calls|compare|content|encounter|imports|json|lab|model|puzzle|replay|reports|saves)/.*"
    "core/drivers/(describe_driver|rotation_compiler|rotation_(field_reader|names|system|words)|tokens).cpp"
    "core/enemy/(exits|spawn).cpp"
    "core/script/(fold|lint|loops).cpp"
    "core/party/(levelling|substats|teams).cpp"
    "core/world/(check_command|commands|encounter_step|state_walk).cpp"
    "web/[^/]*"
    "web/bodies/(model|picture|reader|statements).cpp"
    "web/render/(arena|effects|eruptions|floaters|ranges|reactions|landscape|obstacles|wayfinding|party|puzzles|renderer).cpp"
    "web/(editor|move_editor|panels)/.*")
list(JOIN campwatch_cold_sources "|" campwatch_cold_sources)

# Appends to `units` a generated file that includes the given sources, if there are any. Unlike CMake's own unity files
# it holds no absolute path, so ccache shares it between checkouts.
function(campwatch_add_unit name sources options)
    if(sources)
        list(TRANSFORM sources REPLACE ".+" "#include \"\\0\"\n")
        list(JOIN sources "" text)
        set(unit "${PROJECT_BINARY_DIR}/unity/${name}.cpp")
        file(CONFIGURE OUTPUT "${unit}" CONTENT "${text}")
        set_source_files_properties("${unit}" PROPERTIES COMPILE_OPTIONS "${options}")
        set(units ${units} "${unit}" PARENT_SCOPE)
    endif()
endfunction()

# Sets `result` to one unity file for each of the given folders that holds sources. In optimised WebAssembly, cold
# sources have one of their own.
function(campwatch_unity_sources result)
    set(units "")
    foreach(folder IN LISTS ARGN)
        file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/${folder}/*.cpp")
        string(REPLACE "/" "_" name "${folder}")
        set(cold "")
        if(EMSCRIPTEN AND CMAKE_BUILD_TYPE STREQUAL "Release")
            set(cold ${sources})
            list(FILTER cold INCLUDE REGEX "^(${campwatch_cold_sources})$")
            list(REMOVE_ITEM sources ${cold})
        endif()
        # Unoptimised, the JSON library would be most of the time that the unit tests take. It is seldom edited.
        set(options "")
        if(CAMPWATCH_PRECOMPILE AND folder STREQUAL "core/json/library")
            set(options -O2 -Xclang -fno-validate-pch)
        endif()
        campwatch_add_unit(${name} "${sources}" "${options}")
        campwatch_add_unit(${name}_cold "${cold}" -Oz)
    endforeach()
    set(${result} ${units} PARENT_SCOPE)
endfunction()

# Sets `result` to the folders under `parent`, at any depth, that hold sources.
function(campwatch_source_folders result parent)
    file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/${parent}/*.cpp")
    list(TRANSFORM folders REPLACE "/[^/]+$" "")
    list(REMOVE_DUPLICATES folders)
    set(${result} ${folders} PARENT_SCOPE)
endfunction()

# An executable of our own code, over the core.
function(campwatch_executable target)
    add_executable(${target} ${ARGN})
    target_compile_options(${target} PRIVATE ${campwatch_options})
    target_include_directories(${target} SYSTEM PRIVATE "${CAMPWATCH_JSON_DIR}")
    target_link_libraries(${target} PRIVATE campwatch::core)
    set_target_properties(${target} PROPERTIES CAMPWATCH_OWN ON RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
    if(EMSCRIPTEN)
        target_link_options(${target} PRIVATE -sWASM_BIGINT -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
            $<$<CONFIG:Release>:-Os>)
    elseif(DEFINED ENV{CAMPWATCH_TOOLCHAIN})
        # The toolchain's C++ library is newer than the system's.
        set_target_properties(${target} PROPERTIES BUILD_RPATH "$ENV{CAMPWATCH_TOOLCHAIN}/lib")
    endif()
endfunction()

# A command-line program from one folder. The target `name` builds it and copies it to bin/ in the output folder,
# or to node/ when it is built for Node.
function(campwatch_program name folder)
    campwatch_source_folders(folders ${folder})
    campwatch_unity_sources(sources ${folders})
    if(NOT sources)
        return()
    endif()
    set(target ${name}_program)
    campwatch_executable(${target} ${sources})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name})
    set(files $<TARGET_FILE:${target}>)
    if(EMSCRIPTEN)
        target_link_options(${target} PRIVATE -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME)
        list(APPEND files "${PROJECT_BINARY_DIR}/bin/${name}.wasm")
        set(destination "${CAMPWATCH_OUTPUT_DIR}/node")
    else()
        find_package(Threads REQUIRED)
        target_link_libraries(${target} PRIVATE Threads::Threads)
        # So that the program runs on a machine without our toolchain.
        if(CMAKE_BUILD_TYPE STREQUAL "Release" AND LINUX)
            set_target_properties(${target} PROPERTIES BUILD_RPATH "")
            target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc)
        endif()
        set(destination "${CAMPWATCH_OUTPUT_DIR}/bin")
    endif()
    add_custom_target(${name} ALL
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${destination}"
        COMMAND "${CMAKE_COMMAND}" -E copy_if_different ${files} "${destination}"
        DEPENDS ${target})
endfunction()
