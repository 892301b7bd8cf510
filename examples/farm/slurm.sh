#!/usr/bin/env bash
# Renders a film as a Slurm job array, and joins the parts in a job that waits for it.
#   [PARTS=8] slurm.sh SCRIPT OUT [FLAGS FOR RENDER]
# Every node needs the same appl and fonts, and must see this folder.
set -euo pipefail
out=${2:?usage: slurm.sh SCRIPT OUT [FLAGS]}
[[ $out == /* ]] || out=./$out
count=${PARTS:-8} ending=${out##*.} parts=$out.parts

case ${APPL_STEP:-submit} in
  submit)
    mkdir -p "$parts"
    array=$(APPL_STEP=render sbatch --parsable --job-name appl --array "1-$count" "$0" "$@")
    APPL_STEP=join sbatch --job-name appl-join --dependency "afterok:${array%%;*}" \
      --kill-on-invalid-dep yes "$0" "$@"
    ;;
  render)
    appl render "$1" --shard "$SLURM_ARRAY_TASK_ID/$count" -o "$parts/$SLURM_ARRAY_TASK_ID.$ending" \
      --threads "${SLURM_CPUS_PER_TASK:-1}" "${@:3}"
    ;;
  join)
    appl join "$parts"/*."$ending" -o "$out"
    rm -r "$parts"
    ;;
esac
