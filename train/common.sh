# shellcheck shell=bash
# What the train-*.sh scripts share. Each takes DATA RUN [--from RUN|nothing] [KEY=VALUE ...]: see docs/rebuilding.md.
set -euo pipefail

if (($# < 2)) || [[ $1 == -* || ${3:-} == --from && $# -lt 4 ]]; then
  echo "usage: $(basename "$0") DATA RUN [--from RUN|nothing] [KEY=VALUE ...]" >&2
  exit 2
fi
here=$(dirname "$0") data=$1 out=${2%/} part=${2%/}-data from=
shift 2
if [[ ${1:-} == --from ]]; then
  from=$2
  shift 2
fi

# A CPU that computes in bf16 trains about a third faster in it.
precision=auto
if grep -qsE 'avx512_bf16|amx_bf16' /proc/cpuinfo; then precision=bf16; fi
# These follow a script's own settings, and so win over them.
overrides=("precision=$precision" "$@")

# What a model with a list of things learns close-ups from, and that data's terms.
close_ups=(
  --sentences "$part/vizwiz/sentences.en.jsonl"
  --close-ups "$part/close-ups"
  --licence "Sentences of VizWiz-Captions (Gurari et al. 2020): CC BY 4.0."
  --licence "Photos of things, from the sets that the model card lists: many state no licence."
)

# Finds COCO and Flickr8k in both languages, and any other sets that are named. Stops if one is missing.
lay_out() {
  python "$here/published.py" "$data" "$part/all" coco-cn flickr8k-cn "$@"
}

# Sets `from` to the run whose decoder is taken over: the one that --from names, or else the given shipped run.
choose_parent() {
  from=${from:-$1}
  if [[ $from == nothing ]]; then
    from=$out-scenes
    "$here/train-scenes.sh" "$part/all" "$from"
  fi
}
