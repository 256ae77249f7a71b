// Package ship builds a server for other people's machines, and packs it with the manifests that clients and the registry read.
package ship

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// ChecksumFile lists the digests of a release's archives and bundles.
const ChecksumFile = "SHA256SUMS"

// Files are contents by slash-separated path.
type Files map[string][]byte

// Release describes one version of a server.
type Release struct {
	Catalog   *catalog.Catalog
	Platforms []Platform
	// License is the text that goes with each program, if any.
	License []byte
	Author  string
	// RegistryName is the server's name in the MCP registry, such as io.github.acme/shop-mcp.
	RegistryName string
	// DownloadURL is the folder that the files will be published in. HostedURL is where the server is hosted. Both may be empty.
	DownloadURL, HostedURL string
}

// Builder returns the program for a platform.
type Builder func(context.Context, Platform) ([]byte, error)

var registryName = regexp.MustCompile(`^[a-zA-Z0-9.-]{1,100}/[a-zA-Z0-9._-]{1,99}$`)

func (r *Release) check() (err error) {
	version := "v" + r.Catalog.Version
	if semver.Canonical(version)+semver.Build(version) != version {
		err = fmt.Errorf("a bundle needs a version such as 1.2.3, and not %q; set server.version in mcpgen.yaml", r.Catalog.Version)
	}
	if !registryName.MatchString(r.RegistryName) {
		err = errors.Join(err, errors.New("--registry-name must look like io.github.acme/"+r.Catalog.Command()))
	}
	if len(r.Platforms) == 0 {
		err = errors.Join(err, errors.New("--platform must name a platform, such as linux/amd64"))
	}
	return errors.Join(err, checkPublic("--download-url", r.DownloadURL), checkPublic("--hosted-url", r.HostedURL))
}

func checkPublic(flag, address string) error {
	u, err := url.Parse(address)
	if address != "" && (err != nil || u.Scheme != "https" || u.Hostname() == "" || u.User != nil || strings.ContainsAny(address, "?# ")) {
		return fmt.Errorf("%s must be an https URL with no user, query or fragment", flag)
	}
	return nil
}

// Files builds and packs the release. The same programs give the same bytes.
func (r *Release) Files(ctx context.Context, build Builder) (Files, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	files := Files{}
	for _, platform := range r.Platforms {
		program, err := build(ctx, platform)
		if err == nil {
			err = r.pack(files, platform, program)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", platform, err)
		}
	}
	files[ChecksumFile] = checksums(files)
	files["server.json"] = marshal(r.registryEntry(files))
	if r.HostedURL != "" {
		for name, text := range r.cursorPlugin(cursorServer{URL: r.HostedURL}, nil) {
			files["cursor-plugin/"+name] = text
		}
	}
	return files, nil
}

// pack adds a platform's archive and bundle.
func (r *Release) pack(files Files, platform Platform, program []byte) error {
	name, executable := r.baseName(platform), platform.executable(r.Catalog.Command())
	common := Files{executable: program}
	if len(r.License) > 0 {
		common["LICENSE"] = r.License
	}
	bundle := Files{"manifest.json": marshal(r.bundleManifest(platform, executable))}
	archive := r.localCursorPlugin(executable)
	archive["README.txt"] = fmt.Appendf(nil, readme, r.title(), r.Catalog.Version, executable)
	maps.Copy(bundle, common)
	maps.Copy(archive, common)

	extension, write := ".tar.gz", writeTarGz
	if platform.OS == "windows" {
		extension, write = ".zip", writeZip
	}
	var bundleErr, archiveErr error
	files[name+bundleExtension], bundleErr = writeZip(members(bundle, "", executable))
	files[name+extension], archiveErr = write(members(archive, name+"/", executable))
	return errors.Join(bundleErr, archiveErr)
}

const readme = `The MCP server for %s, version %s

Move %[3]s to a folder where it can stay. Then add it to your client:

    ./%[3]s install claude-code

For the other clients, run ./%[3]s install --help
`

func (r *Release) baseName(p Platform) string {
	return strings.Join([]string{r.Catalog.Command(), r.Catalog.Version, p.OS, p.Arch}, "-")
}

func checksums(files Files) (list []byte) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		list = fmt.Appendf(list, "%x  %s\n", sha256.Sum256(files[name]), name)
	}
	return list
}
