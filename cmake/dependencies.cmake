# Each library comes from the toolchain that ./run installs, else from the system, else from its pinned tag.
include(FetchContent)

set(toolchain "$ENV{CAMPWATCH_TOOLCHAIN}")
if(toolchain AND NOT EMSCRIPTEN)
    list(PREPEND CMAKE_PREFIX_PATH "${toolchain}")
endif()

# Sets <name>_SOURCE_DIR. The library's own CMake files are not run.
function(campwatch_fetch name repository tag)
    string(TOUPPER "${name}" upper_name)
    if(toolchain AND EXISTS "${toolchain}/src/${name}")
        set(FETCHCONTENT_SOURCE_DIR_${upper_name} "${toolchain}/src/${name}" CACHE PATH "")
    endif()
    FetchContent_Declare(${name}
        GIT_REPOSITORY "https://github.com/${repository}.git" GIT_TAG ${tag} GIT_SHALLOW ON SOURCE_SUBDIR none)
    FetchContent_MakeAvailable(${name})
    set(${name}_SOURCE_DIR "${${name}_SOURCE_DIR}" PARENT_SCOPE)
endfunction()

# Sets `variable` to the folder that holds a header-only library's `header`.
function(campwatch_find_headers variable header repository tag)
    if(toolchain)
        find_path(${variable} ${header} PATHS "${toolchain}/portable" NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
    endif()
    find_path(${variable} ${header})
    if(NOT ${variable})
        cmake_path(GET header PARENT_PATH name)
        campwatch_fetch(${name} ${repository} ${tag})
        find_path(${variable} ${header} PATHS "${${name}_SOURCE_DIR}" PATH_SUFFIXES include
            NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    endif()
endfunction()

campwatch_find_headers(CAMPWATCH_GLM_DIR glm/vec2.hpp g-truc/glm 1.0.3)
campwatch_find_headers(CAMPWATCH_JSON_DIR nlohmann/json.hpp nlohmann/json v3.12.0)

if(NOT EMSCRIPTEN)
    find_package(ZLIB)
endif()
if(NOT ZLIB_FOUND)
    campwatch_fetch(zlib madler/zlib v1.3.1)
    set(zlib_sources adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c uncompr.c zutil.c)
    list(TRANSFORM zlib_sources PREPEND "${zlib_SOURCE_DIR}/")
    add_library(campwatch_zlib STATIC ${zlib_sources})
    target_include_directories(campwatch_zlib SYSTEM PUBLIC "$<BUILD_INTERFACE:${zlib_SOURCE_DIR}>")
    target_compile_options(campwatch_zlib PRIVATE -Os)
    # The checksum's tables would be 5 kB of the page's download.
    target_compile_definitions(campwatch_zlib PRIVATE $<$<BOOL:${EMSCRIPTEN}>:DYNAMIC_CRC_TABLE>)
    add_library(ZLIB::ZLIB ALIAS campwatch_zlib)
endif()

if(CAMPWATCH_PROGRAMS AND EMSCRIPTEN)
    campwatch_fetch(imgui ocornut/imgui v1.90.1)
    set(imgui_sources imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp misc/cpp/imgui_stdlib.cpp)
    list(TRANSFORM imgui_sources PREPEND "${imgui_SOURCE_DIR}/")
    add_library(imgui STATIC EXCLUDE_FROM_ALL ${imgui_sources})
    target_include_directories(imgui SYSTEM PUBLIC
        "${imgui_SOURCE_DIR}" "${imgui_SOURCE_DIR}/misc/cpp")
    # WebGL2 has no base vertex, so 16-bit indices would cap a draw list at 65,536 vertices.
    target_compile_definitions(imgui PUBLIC ImDrawIdx=unsigned
        IMGUI_USE_WCHAR32 IMGUI_DEFINE_MATH_OPERATORS=
        IMGUI_DISABLE_DEMO_WINDOWS IMGUI_DISABLE_DEBUG_TOOLS IMGUI_DISABLE_FILE_FUNCTIONS
        IMGUI_DISABLE_OBSOLETE_FUNCTIONS)
    target_compile_options(imgui PRIVATE -Oz $<$<CONFIG:Release>:-flto>)
    # Nearly all of ImGui's time goes to making vertices.
    set_source_files_properties("${imgui_SOURCE_DIR}/imgui_draw.cpp" PROPERTIES COMPILE_OPTIONS -Os)
elseif(CAMPWATCH_PROGRAMS)
    FetchContent_Declare(Catch2
        GIT_REPOSITORY https://github.com/catchorg/Catch2.git GIT_TAG v3.16.0 GIT_SHALLOW ON FIND_PACKAGE_ARGS 3)
    FetchContent_MakeAvailable(Catch2)
endif()
