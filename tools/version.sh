#!/usr/bin/env bash
# Prints the project's version.
sed -n 's/^project(campwatch VERSION \([0-9.]*\).*/\1/p' "$(dirname "$0")/../CMakeLists.txt"
