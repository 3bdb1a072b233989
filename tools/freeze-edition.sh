#!/usr/bin/env bash
# Freezes the next edition and adds its samples. Usage: freeze-edition.sh [NEW_CONSTANT=VALUE_IN_OLD_EDITIONS]...
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=tools/toolchain.sh
. tools/toolchain.sh
node tools/freeze-edition.mjs "$@"
