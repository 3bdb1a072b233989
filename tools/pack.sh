#!/usr/bin/env bash
# Packs the JavaScript package from js/ and the built program for Node, and prints its path. Usage: pack.sh FOLDER
set -euo pipefail
out=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."

version=$(tools/version.sh)
staging=$(mktemp -d)
trap 'rm -rf "$staging"' EXIT
cp -R js "$staging/package"
cp build/node/campwatch.wasm LICENSE NOTICES.md "$staging/package"
cd "$staging/package"
npm pkg set "version=$version"
echo "$out/$(npm pack --offline --silent --pack-destination "$out")"
