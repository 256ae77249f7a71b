#!/usr/bin/env bash
# Builds static release archives and their checksums. The version is the changelog's latest.
set -euo pipefail
cd "$(dirname "$0")/.."

version=$(sed -n 's/^## //p' CHANGELOG.md | head -n 1)
dist=${DIST:-build/dist}
rm -rf "$dist"
mkdir -p "$dist"

for target in ${TARGETS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64}; do
  name=mcpgen-$version-${target/\//-}
  CGO_ENABLED=0 GOOS=${target%/*} GOARCH=${target#*/} \
    go build -trimpath -ldflags "-s -w -X github.com/mcpgen/mcpgen/generator/internal/command.release=v$version" -o "$dist/$name/" ./cmd/...
  cp LICENSE README.md CHANGELOG.md "$dist/$name/"
  tar -C "$dist" -czf "$dist/$name.tar.gz" "$name"
  rm -r "${dist:?}/$name"
done

cd "$dist"
if command -v sha256sum >/dev/null; then sum=(sha256sum); else sum=(shasum -a 256); fi
"${sum[@]}" ./*.tar.gz | sed 's| \./| |' | tee SHA256SUMS
