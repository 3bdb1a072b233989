# Fills the folder SITE from the repository at ROOT and the compiled MODULE (a path without its extension).
file(REMOVE_RECURSE "${SITE}")
file(GLOB files "${ROOT}/index.html" "${ROOT}/shell" "${ROOT}/assets/fonts" "${ROOT}/LICENSE" "${ROOT}/NOTICES.md")
file(COPY ${files} "${MODULE}.js" "${MODULE}.wasm" DESTINATION "${SITE}" PATTERN "*.d.ts" EXCLUDE)
