//go:build interop

package command

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgen/mcpgen"
)

// The document names no server, so the bundle must ask for the URL as well as the key.
const packagedDocument = `openapi: 3.0.3
info: {title: Shop, version: "1"}
security: [{key: []}]
components: {securitySchemes: {key: {type: http, scheme: bearer}}}
paths:
  /orders:
    get: {operationId: listOrders, summary: List orders., responses: {"200": {description: The orders.}}}
`

// bundleLauncher prints how the bundle format's own library says to start an unpacked bundle.
const bundleLauncher = `
import {readFileSync} from "node:fs";
import {getMcpConfigForManifest} from "@anthropic-ai/mcpb";
const [extensionPath, key, url] = process.argv.slice(1);
const manifest = JSON.parse(readFileSync(extensionPath + "/manifest.json"));
const userConfig = {backend_api_key: key, backend_url: url};
console.log(JSON.stringify(await getMcpConfigForManifest({manifest, extensionPath, userConfig, systemDirs: {}, pathSeparator: "/"})));
`

// newPackaged starts a project in a new folder, and packages it for this machine.
func newPackaged(t *testing.T, root string) downstream {
	program, err := exec.LookPath("mcpgen")
	d := downstream{t, t.TempDir(), filepath.Dir(program)}
	d.must(err)
	d.write("openapi.yaml", packagedDocument)
	module := strings.Replace(d.read(filepath.Join(root, "go.mod")), mcpgen.Module, "example.com/shop", 1)
	d.write("go.mod", fmt.Sprintf("%srequire %s v0.0.0\nreplace %[2]s => ./mcpgen\n", module, mcpgen.Module))
	d.must(os.Symlink(root, filepath.Join(d.dir, "mcpgen")))
	d.write("go.sum", d.read(filepath.Join(root, "go.sum")))
	d.run(0, ".", "mcpgen", "init", "openapi.yaml", "--name", "shop")
	d.holds(d.run(1, ".", "mcpgen", "package", "--platform", "host"), "run mcpgen generate")
	d.run(0, ".", "mcpgen", "generate")
	d.holds(d.run(2, ".", "mcpgen", "package", "--platform", "host", "--out", "generated/shop/"), "holds generated code")
	d.holds(d.run(0, ".", "mcpgen", "package", "--platform", "host"), "server.json is a draft")
	return d
}

// runNode runs a Node program in a folder, with an empty home folder.
func (d downstream) runNode(dir string, args ...string) []byte {
	d.Helper()
	command := exec.CommandContext(d.Context(), "node", args...)
	command.Dir, command.Env, command.Stderr = dir, []string{"HOME=" + d.TempDir()}, d.Output()
	out, err := command.Output()
	if err != nil {
		d.Fatalf("%s: %v\n%s", command, err, out)
	}
	return out
}

func TestAPackagedServerRunsFromItsBundle(t *testing.T) {
	root, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	d := newPackaged(t, root)
	d.holds(d.run(2, ".", "mcpgen", "package", "--platform", "host", "--main", "generated/shop"), "not a main package")
	if here, elsewhere := d.read("dist/SHA256SUMS"), newPackaged(t, root).read("dist/SHA256SUMS"); here != elsewhere {
		t.Errorf("two folders gave two releases:\n%s\n%s", here, elsewhere)
	}

	tools := filepath.Join(root, "build", "mcpb")
	cli := filepath.Join(tools, "node_modules", ".bin", "mcpb")
	if _, err := os.Stat(cli); err != nil {
		d.run(0, ".", "npm", "install", "--prefix", tools, "--ignore-scripts", "--no-audit", "--no-fund", "@anthropic-ai/mcpb@2.1.2")
	}
	unpacked := filepath.Join(t.TempDir(), "bundle")
	d.runNode(d.dir, cli, "unpack", "dist/shop-mcp-0.1.0-"+runtime.GOOS+"-"+runtime.GOARCH+".mcpb", unpacked)
	d.holds(string(d.runNode(unpacked, cli, "validate", "manifest.json")), "passes")

	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"has_the_key": %v}`, r.Header.Get("Authorization") == "Bearer sk_bundle")
	}))
	defer api.Close()
	var launch struct {
		Command string
		Args    []string
		Env     map[string]string
	}
	d.must(json.Unmarshal(d.runNode(tools, "--input-type=module", "-e", bundleLauncher, unpacked, "sk_bundle", api.URL), &launch))
	server := exec.CommandContext(t.Context(), launch.Command, launch.Args...)
	server.Env, server.Stderr = []string{"HOME=" + t.TempDir()}, t.Output()
	for name, value := range launch.Env {
		server.Env = append(server.Env, name+"="+value)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil)
	d.must(err)
	defer session.Close()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "list_orders"})
	d.must(err)
	d.holds(result.Content[0].(*mcp.TextContent).Text, `"has_the_key":true`)
}
