package main

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
)

// A server is a program that can be measured. Each is always given the mock's URL.
type server struct {
	name      string
	role      role
	stdioOnly bool
	signsIn   bool
	prepare   func() error
	// command serves HTTP on a loopback port, or stdio if port is empty.
	command func(port string) (argv, env []string)
	// url and listening are set once it runs.
	url       string
	listening *process
}

const (
	oursName          = "mcpgen"
	wholeName         = "mcpgen, uncut"
	floorName         = "bare proxy"
	goSDKName         = "bare go-sdk"
	whatshotName      = "whatshot-mcp (Python)"
	generatorPeerName = "openapi-mcp-generator"
)

// ifHTTP returns its flags unless the transport is stdio.
func ifHTTP(port string, flags ...string) []string {
	if port == "" {
		return nil
	}
	return flags
}

// generated is a server on mcpgen's runtime. Its audit lines go to its log file.
func (l *lab) generated(name string, prepare func() error, argv []string, env ...string) *server {
	return &server{name: name, role: ours, prepare: prepare, command: func(port string) ([]string, []string) {
		flags := []string{"--backend-url", l.mock.URL, "--state-dir", l.path("state", "on"+port)}
		return slices.Concat(argv, flags, ifHTTP(port, "--transport", "http", "--host", "127.0.0.1", "--port", port)), env
	}}
}

func (l *lab) whop(name string, env ...string) *server {
	prepare := func() error { return l.project("whop", l.whopSpec()) }
	return l.generated(name, prepare, []string{l.path("whop", "whop-mcp"), "serve"}, append(env, "WHOP_MCP_BACKEND_API_KEY="+mockKey, "WHOP_MCP_SERVER_APPROVAL=token")...)
}

// serveWhop is mcpgen serve, which asks at each start for the name of its cache folder.
func (l *lab) serveWhop(name string, cache func() string) *server {
	s := l.generated(name, func() error { return nil }, []string{l.bin("mcpgen"), "serve", "--spec", l.whopSpec(), "--name", "whop"})
	command := s.command
	s.command = func(port string) ([]string, []string) {
		argv, env := command(port)
		return argv, append(env, "XDG_CACHE_HOME="+l.path("state", "cache", cache()))
	}
	return s
}

func (l *lab) floor() *server {
	return &server{name: floorName, role: reference, prepare: l.goPeers, command: func(port string) ([]string, []string) {
		return []string{l.bin("floor"), "-upstream", l.mock.URL, "-port", port}, nil
	}}
}

func (l *lab) goPeer(name, program string) *server {
	prepare := func() error { return errors.Join(l.goPeers(), l.once("the Go peers' tools", l.writeTools)) }
	return &server{name: name, role: peer, prepare: prepare, command: func(port string) ([]string, []string) {
		return append([]string{l.bin(program), "-upstream", l.mock.URL, "-tools", l.path("tools.json")}, ifHTTP(port, "-port", port)...), nil
	}}
}

// writeTools hands the Go peers our own tool list, so they never pay for reading the document.
func (l *lab) writeTools() error {
	c, p, err := l.dialStdio(l.whop(oursName), classic)
	if err != nil {
		return err
	}
	defer p.stop()
	tools, _, err := c.listTools()
	if err != nil {
		return err
	}
	index, err := os.ReadFile(l.path("whop", "generated", "whop", "surface", "index.tsv"))
	if err != nil {
		return err
	}
	operations := map[string]string{}
	for line := range strings.Lines(string(index)) {
		if fields := strings.Split(line, "\t"); len(fields) > 1 {
			operations[fields[1]] = fields[0]
		}
	}
	var all []object
	for _, t := range tools {
		all = append(all, object{"name": t.Name, "description": t.Description, "inputSchema": t.InputSchema, "operation": operations[t.Name]})
	}
	text, err := json.Marshal(all)
	return errors.Join(err, os.WriteFile(l.path("tools.json"), text, 0o600))
}

func (l *lab) fastMCP() *server {
	prepare := func() error { return l.pythonPeer("fastmcp") }
	return &server{name: "FastMCP", role: peer, prepare: prepare, command: func(port string) ([]string, []string) {
		argv := []string{l.path("peers", "fastmcp", "bin", "python"), l.source("peers", "python", "serve_fastmcp.py"), "--spec", l.whopSpec(), "--upstream", l.mock.URL}
		if l.mock.invented {
			argv = append(argv, "--unchecked-output")
		}
		return append(argv, ifHTTP(port, "--port", port)...), []string{"FASTMCP_CHECK_FOR_UPDATES=off"}
	}}
}

// ivotoby answers an HTTP call on another stream than the request's, so it is measured on stdio.
func (l *lab) ivotoby() *server {
	return &server{name: "@ivotoby/openapi-mcp-server", role: peer, stdioOnly: true, prepare: l.nodePeers, command: func(string) ([]string, []string) {
		return []string{"node", l.nodeBin("openapi-mcp-server"), "--openapi-spec", l.whopSpec(), "--api-base-url", l.mock.URL, "--disable-abbreviation"}, nil
	}}
}

// typeScript is what openapi-mcp-generator makes. Its HTTP variant listens on every interface, and crashes after the handshake.
func (l *lab) typeScript() *server {
	dir := l.path("peers", "generated")
	prepare := func() error {
		return l.once(generatorPeerName, func() error {
			_, err := l.buildTypeScript(dir)
			return err
		})
	}
	return &server{name: generatorPeerName, role: peer, stdioOnly: true, prepare: prepare, command: func(string) ([]string, []string) {
		return []string{"node", dir + "/build/index.js"}, []string{"API_BASE_URL=" + l.mock.URL, "BEARER_TOKEN_BEARERAUTH=" + mockKey}
	}}
}

// whatshots are the two WhatsHot servers, which share an operator interface.
func (l *lab) whatshots() (inGo, inPython *server) {
	command := func(program string) func(string) ([]string, []string) {
		return func(port string) ([]string, []string) {
			return []string{program, "serve", "--host", "127.0.0.1", "--port", port}, []string{"WHATSHOT_MCP_BACKEND_URL=" + l.mock.URL + whatshotBase}
		}
	}
	build := func() error {
		_, err := l.run(l.root, "go", "build", "-o", l.path("bin")+"/", "./cmd/whatshot-mcp")
		return err
	}
	install := func() error { return l.pythonPeer("whatshot-mcp") }
	return &server{name: oursName, role: ours, prepare: build, command: command(l.bin("whatshot-mcp"))},
		&server{name: whatshotName, role: peer, prepare: install, command: command(l.path("peers", "whatshot-mcp", "bin", "whatshot-mcp"))}
}
