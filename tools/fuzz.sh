#!/usr/bin/env bash
# Runs one built fuzzer, for ./run fuzz. Usage: tools/fuzz.sh SECONDS PROGRAM
set -euo pipefail
folder=build/fuzz/runs/$2
mkdir -p "$folder/corpus"

if "build/fuzz/bin/fuzz_$2" -max_total_time="$1" -max_len=16384 -timeout=60 -mutate_depth=3 -entropic_scale_per_exec_time=1 \
  -close_fd_mask=3 -dict="$folder/words.dict" -artifact_prefix="$folder/" "$folder"/{corpus,seeds} >"$folder/log" 2>&1; then
  echo "$2: no finding. $(tail -n 1 "$folder/log")"
else
  echo "$2: FOUND a fault. The report is in $folder/log, and the input is beside it."
  exit 1
fi
