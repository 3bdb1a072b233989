# Compiles through ccache where there is one, with relative paths so that all checkouts share its results.
find_program(CAMPWATCH_CCACHE ccache)
if(CAMPWATCH_CCACHE AND PROJECT_IS_TOP_LEVEL)
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CAMPWATCH_CCACHE}" "base_dir=${PROJECT_SOURCE_DIR}" hash_dir=false
        depend_mode=true sloppiness=pch_defines,time_macros)
    if(EMSCRIPTEN)
        list(APPEND CMAKE_CXX_COMPILER_LAUNCHER compiler_type=clang)
    endif()
    set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()
