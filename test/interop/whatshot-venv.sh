#!/usr/bin/env bash
# Installs the original whatshot-mcp from PyPI into build/whatshot-venv, unless it is there, and prints its program's path.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
venv=$root/build/whatshot-venv
pins=$root/test/interop/testdata/whatshot/requirements.txt

if ! cmp -s "$pins" "$venv/installed.txt"; then
  rm -rf "$venv"
  mkdir -p "$root/build"
  # A version manager's shim can be on PATH and still not run.
  if python3.12 -c 'import ensurepip' 2>/dev/null; then
    python3.12 -m venv "$venv"
  elif command -v micromamba >/dev/null; then
    micromamba create -q -y -p "$venv" -c conda-forge python=3.12 pip >&2
  else
    echo "whatshot-mcp needs Python 3.12: install python3.12 or micromamba" >&2
    exit 1
  fi
  PIP_ROOT_USER_ACTION=ignore "$venv/bin/python" -m pip install --quiet -r "$pins" >&2
  cp "$pins" "$venv/installed.txt"
fi
echo "$venv/bin/whatshot-mcp"
