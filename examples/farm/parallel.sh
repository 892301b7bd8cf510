#!/usr/bin/env bash
# Renders a film in parts with GNU Parallel, and joins them.
#   [PARTS=8] parallel.sh SCRIPT OUT [FLAGS FOR RENDER]
# If it is stopped, the same command goes on with the parts that are not finished.
set -euo pipefail
script=${1:?usage: parallel.sh SCRIPT OUT [FLAGS]} out=${2:?name the film to write}
shift 2
[[ $out == /* ]] || out=./$out
count=${PARTS:-8} ending=${out##*.} parts=$out.parts
mkdir -p "$parts"

seq "$count" | parallel --quote --halt soon,fail=1 --joblog "$parts/log" --resume-failed \
  appl render "$script" --shard "{}/$count" -o "$parts/{}.$ending" --threads 1 "$@"
appl join "$parts"/*."$ending" -o "$out" || {
  echo "to start afresh, delete $parts" >&2
  exit 1
}
rm -r "$parts"
