package ship

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Platform is a GOOS and a GOARCH.
type Platform struct{ OS, Arch string }

// DefaultPlatforms are those that most people have.
var DefaultPlatforms = []string{"darwin/arm64", "darwin/amd64", "linux/amd64", "linux/arm64", "windows/amd64"}

// bundleSystems has the name that a bundle gives to each GOOS.
var bundleSystems = map[string]string{"darwin": "darwin", "linux": "linux", "windows": "win32"}

// ParsePlatforms reads names such as linux/amd64, and host for this machine's.
func ParsePlatforms(names []string) (platforms []Platform, err error) {
	for _, name := range names {
		platform := Platform{runtime.GOOS, runtime.GOARCH}
		if name != "host" {
			platform.OS, platform.Arch, _ = strings.Cut(name, "/")
		}
		if bundleSystems[platform.OS] == "" || platform.Arch != "amd64" && platform.Arch != "arm64" {
			return nil, fmt.Errorf("--platform %q is not known; use darwin, linux or windows with amd64 or arm64, as in linux/arm64, or use host", name)
		}
		if !slices.Contains(platforms, platform) {
			platforms = append(platforms, platform)
		}
	}
	return platforms, nil
}

func (p Platform) String() string { return p.OS + "/" + p.Arch }

func (p Platform) executable(command string) string {
	if p.OS == "windows" {
		return command + ".exe"
	}
	return command
}

// Compile builds the main package in a folder. The program is static, and holds nothing of this machine or this moment.
func Compile(ctx context.Context, dir string, p Platform) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "mcpgen")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	program := filepath.Join(scratch, "program")
	command := exec.CommandContext(ctx, "go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid=", "-o", program, ".")
	command.Dir = dir
	command.Env = append(command.Environ(), "CGO_ENABLED=0", "GOOS="+p.OS, "GOARCH="+p.Arch, "GOAMD64=v1", "GOARM64=v8.0")
	switch out, err := command.CombinedOutput(); {
	case err == nil:
	case bytes.Contains(out, []byte("missing go.sum entry")): // Go would advise a go get for each package
		return nil, errors.New("go.sum lacks modules that the server needs; run go mod tidy")
	default:
		return nil, fmt.Errorf("go build: %w\n%s", err, out)
	}
	built, err := os.ReadFile(program)
	if bytes.HasPrefix(built, []byte("!<arch>")) {
		return nil, fmt.Errorf("%s is not a main package; name the server's with --main", dir)
	}
	return built, err
}
