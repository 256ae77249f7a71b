#!/usr/bin/env bash
# Builds static release archives and their checksums. The version is the changelog's latest,
# with the commit added while the changelog has unreleased changes.
set -euo pipefail
cd "$(dirname "$0")/.."

version=$(awk '/^## [0-9]/ { print $2; exit }' CHANGELOG.md)
if grep -q '^## Unreleased' CHANGELOG.md; then
  version+=+$(git rev-parse --short HEAD 2>/dev/null || echo dev)
fi
reported=v$version
if ! git tag --points-at HEAD 2>/dev/null | grep -qxF "$reported"; then
  # No tag holds this code, so mcpgen reports Go's pseudo-version of the commit, which workflows can pin.
  reported=$(TZ=UTC git log -1 --abbrev=12 --date=format-local:%Y%m%d%H%M%S --format=v0.0.0-%cd-%h 2>/dev/null || echo "$reported")
fi
stamp="-X github.com/mcpgen/mcpgen/generator/internal/version.release=$reported"
dist=${DIST:-build/dist}
mkdir -p "$dist"
rm -f "$dist"/mcpgen-*.tar.gz # DIST may name a folder that holds other files

for target in ${TARGETS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64}; do
  name=mcpgen-$version-${target/\//-}
  CGO_ENABLED=0 GOOS=${target%/*} GOARCH=${target#*/} \
    go build -trimpath -ldflags "-s -w $stamp" -o "$dist/$name/" ./cmd/...
  cp LICENSE README.md CHANGELOG.md "$dist/$name/"
  tar -C "$dist" -czf "$dist/$name.tar.gz" "$name"
  rm -r "${dist:?}/$name"
done

cd "$dist"
if command -v sha256sum >/dev/null; then sum=(sha256sum); else sum=(shasum -a 256); fi
"${sum[@]}" mcpgen-*.tar.gz | tee SHA256SUMS
