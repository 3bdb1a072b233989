#!/usr/bin/env bash
# Downloads the upstream archive of a Debian source package into FOLDER, from this machine's own
# mirror and without changing its apt set-up. apt checks the signature.
# Usage: debian-source.sh PACKAGE FOLDER
set -euo pipefail

package=$1
mkdir -p "$2/lists/partial"
cd "$2"

# shellcheck disable=SC2016 # apt expands these fields.
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)' |
  awk '$2 !~ /-/ && $1 ~ /debian\/?$/ && !found++ { print $1 }')
echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >source.list

apt=(apt-get -qq -o "Dir::Etc::sourcelist=$PWD/source.list" -o Dir::Etc::sourceparts=-
  -o "Dir::State::lists=$PWD/lists" -o "Dir::Cache=$PWD" -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update
"${apt[@]}" source --download-only "$package"
