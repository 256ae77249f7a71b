package ship

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"reflect"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func release() *Release {
	return &Release{
		Catalog: &catalog.Catalog{
			Name: "my_shop", Title: `The "Shop"`, Version: "1.2.3",
			Backends: []catalog.Backend{{Schemes: []catalog.Scheme{{Name: "key"}}}},
			Tools:    []*catalog.Tool{{Request: new(catalog.Request)}},
		},
		Platforms: []Platform{{"linux", "arm64"}, {"windows", "amd64"}}, License: []byte("MIT"), Author: "Acme",
		RegistryName: "com.example/shop", DownloadURL: "https://example.com/v1/", HostedURL: "https://mcp.example.com/mcp",
	}
}

func nameOfPlatform(_ context.Context, p Platform) ([]byte, error) { return []byte(p.String()), nil }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func holds(t *testing.T, text []byte, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !bytes.Contains(text, []byte(part)) {
			t.Errorf("%s is not in:\n%s", part, text)
		}
	}
}

func TestAReleaseHoldsWhatItsManifestsSay(t *testing.T) {
	files := must(release().Files(t.Context(), nameOfPlatform))
	const linux, windows = "my_shop-mcp-1.2.3-linux-arm64", "my_shop-mcp-1.2.3-windows-amd64"
	for _, name := range []string{linux + ".mcpb", linux + ".tar.gz", windows + ".mcpb", windows + ".zip"} {
		holds(t, files["SHA256SUMS"], fmt.Sprintf("%x  %s\n", sha256.Sum256(files[name]), name))
	}
	holds(t, files["server.json"], `"https://example.com/v1/`+linux+`.mcpb"`, fmt.Sprintf(`"%x"`, sha256.Sum256(files[linux+".mcpb"])), `"isSecret": true`, `"streamable-http"`)
	holds(t, files["cursor-plugin/mcp.json"], `"url": "https://mcp.example.com/mcp"`)
	holds(t, files["cursor-plugin/.cursor-plugin/plugin.json"], `"name": "my-shop-mcp"`)

	unzip := func(archive, name string) []byte {
		return must(fs.ReadFile(must(zip.NewReader(bytes.NewReader(files[archive]), int64(len(files[archive])))), name))
	}
	holds(t, unzip(windows+".mcpb", "my_shop-mcp.exe"), "windows/amd64")
	holds(t, unzip(windows+".mcpb", "manifest.json"), `"win32"`, `"${__dirname}/my_shop-mcp.exe"`, `"sensitive": true`, `"MY_SHOP_MCP_BACKEND_URL": "${user_config.backend_url}"`)
	holds(t, unzip(windows+".zip", windows+"/mcp.json"), `"${CURSOR_PLUGIN_ROOT}/my_shop-mcp.exe"`)

	var listing []byte
	archive := tar.NewReader(must(gzip.NewReader(bytes.NewReader(files[linux+".tar.gz"]))))
	for header, err := archive.Next(); err == nil; header, err = archive.Next() {
		listing = fmt.Appendf(listing, "%s %o %d %s\n", header.Name, header.Mode, header.ModTime.Year(), must(io.ReadAll(archive)))
	}
	holds(t, listing, linux+"/my_shop-mcp 755 1980 linux/arm64\n", linux+"/LICENSE 644 1980 MIT\n", linux+"/.cursor-plugin/plugin.json 644")

	if !reflect.DeepEqual(files, must(release().Files(t.Context(), nameOfPlatform))) {
		t.Error("a second run gave other bytes")
	}
}

func TestABadReleaseIsRefusedBeforeItIsBuilt(t *testing.T) {
	for want, spoil := range map[string]func(*Release){
		`not "1.2"`:       func(r *Release) { r.Catalog.Version = "1.2" },
		`not "../1"`:      func(r *Release) { r.Catalog.Version = "../1" },
		"--registry-name": func(r *Release) { r.RegistryName = "shop" },
		"--download-url":  func(r *Release) { r.DownloadURL = "https://me:secret@example.com" },
		"--hosted-url":    func(r *Release) { r.HostedURL = "http://example.com" },
		"--platform":      func(r *Release) { r.Platforms = nil },
	} {
		r := release()
		spoil(r)
		if _, err := r.Files(t.Context(), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	for _, name := range []string{"linux", "plan9/amd64", "linux/../x", ""} {
		if _, err := ParsePlatforms([]string{name}); err == nil {
			t.Errorf("%q passed as a platform", name)
		}
	}
}
