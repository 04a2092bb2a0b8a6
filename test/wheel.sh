#!/usr/bin/env bash
# Builds the sdist and, from it, the wheel; then installs that in a new environment and uses it.
set -euo pipefail
source=$(realpath "$(dirname "$0")/..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$source/.venv/bin/python" -m build --outdir . "$source"
/usr/bin/python3 -m venv user
user/bin/pip install --quiet frit-*.whl

if find user/lib/*/site-packages/frit -name '*.so*' -exec ldd {} + | grep -iE 'llvm|mlir|not found'; then
  exit 1
fi
(
  export PATH=$scratch/user/bin # which has no compiler, linker or LLVM
  FRIT_TIER=machine python "$source/examples/black_scholes.py"
  frit bench "$source/examples/softmax.mlir" --time 0
  frit compile "$source/examples/softmax.mlir" -o softmax.o
)
