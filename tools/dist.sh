#!/usr/bin/env bash
# Packs the built site, program and JavaScript package into archives in FOLDER. Usage: dist.sh FOLDER
set -euo pipefail
mkdir -p "$1"
out=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."

version=$(tools/version.sh)
site=campwatch-$version-site
program=campwatch-$version-$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m)

staging=$(mktemp -d)
trap 'rm -rf "$staging"' EXIT
cp -R build/site "$staging/$site"
mkdir "$staging/$program"
cp -R build/bin/campwatch LICENSE NOTICES.md README.md docs "$staging/$program"

for name in "$site" "$program"; do
  tar -czf "$out/$name.tar.gz" -C "$staging" "$name"
  echo "$out/$name.tar.gz"
done
tools/pack.sh "$out"
