#!/usr/bin/env bash
# Renders a film as a Slurm job array, and joins the parts in a job that waits for it.
#   [PARTS=8] slurm.sh SCRIPT OUT [FLAGS FOR RENDER]
# Every node needs the same appl and fonts, and must see this folder.
set -euo pipefail

# A job is told all that it needs by its arguments, since a cluster may pass on no environment.
if [[ ${1:-} == --job ]]; then
  step=$2 count=$3 appl=$4
  shift 4
else
  step=submit count=${PARTS:-8} appl=$(command -v appl) || {
    echo "slurm.sh: appl is not on the PATH" >&2
    exit 1
  }
fi
out=${2:?usage: slurm.sh SCRIPT OUT [FLAGS]}
[[ $out == /* ]] || out=./$out
ending=${out##*.} parts=$out.parts

case $step in
  submit)
    mkdir -p "$parts"
    array=$(sbatch --parsable --job-name appl --array "1-$count" "$0" --job render "$count" "$appl" "$@")
    sbatch --job-name appl-join --dependency "afterok:${array%%;*}" --kill-on-invalid-dep yes \
      "$0" --job join "$count" "$appl" "$@"
    ;;
  render)
    "$appl" render "$1" --shard "$SLURM_ARRAY_TASK_ID/$count" -o "$parts/$SLURM_ARRAY_TASK_ID.$ending" \
      --threads "${SLURM_CPUS_PER_TASK:-1}" "${@:3}"
    ;;
  join)
    "$appl" join "$parts"/*."$ending" -o "$out"
    rm -r "$parts"
    ;;
esac
