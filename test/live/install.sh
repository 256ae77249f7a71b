#!/usr/bin/env bash
# Installs Gitea from conda-forge, and Prefect and Jupyter Server from PyPI, into build/live, unless they are there.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
into=$here/../../build/live
gitea=1.25.5
pins=$here/testdata/requirements.txt
mkdir -p "$into"

if ! compgen -G "$into/gitea/conda-meta/gitea-$gitea-*.json" >/dev/null; then
  command -v micromamba >/dev/null || { echo "Gitea comes from conda-forge: install micromamba" >&2; exit 1; }
  rm -rf "$into/gitea"
  # Its one dependency is git, which a clone of this project has already.
  micromamba create -q -y --no-deps -p "$into/gitea" -c conda-forge "gitea=$gitea"
fi

if ! cmp -s "$pins" "$into/python/installed.txt"; then
  rm -rf "$into/python"
  python3 -m venv "$into/python"
  # uv installs these packages in seconds, where pip takes a minute.
  "$into/python/bin/python" -m pip install --quiet --disable-pip-version-check uv==0.14.0
  "$into/python/bin/uv" pip install --quiet --python "$into/python/bin/python" -r "$pins"
  cp "$pins" "$into/python/installed.txt"
fi
