// Package version says which mcpgen this is.
package version

import (
	"runtime/debug"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

// release is set by the linker for a release.
var release string

// Current is a release such as v1.2.3, a pseudo-version, or "(devel)" for a build that knows neither.
func Current() string {
	if info, ok := debug.ReadBuildInfo(); release == "" && ok {
		return info.Main.Version
	}
	return release
}

// GitRef returns the tag or the commit that a version was built from, or nothing if the version does not say.
func GitRef(version string) string {
	if commit, err := module.PseudoVersionRev(version); err == nil {
		return commit
	}
	return semver.Canonical(version)
}
