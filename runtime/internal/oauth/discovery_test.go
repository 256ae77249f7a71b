package oauth

import (
	"context"
	"io"
	"net/url"
	"strings"
	"testing"

	sdkauth "github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/modelcontextprotocol/go-sdk/oauthex"

	"github.com/mcpgen/mcpgen/runtime/internal/command"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
)

func TestResourceMetadata(t *testing.T) {
	s := start(t)
	const wellKnown = "/.well-known/oauth-protected-resource"
	for _, path := range []string{"/mcp", "/mcp/dynamic"} {
		challenge := send(t, plain, "POST", s.url+path, "{}").expect(401).header.Get("WWW-Authenticate")
		equal(t, "challenge", challenge, `Bearer resource_metadata="`+s.url+wellKnown+path+`", scope="read_only standard admin"`)
		metadata := s.get(wellKnown + path).expect(200)
		equal(t, "resource", metadata.field("resource"), s.url+path)
		equal(t, "servers", metadata.field("authorization_servers"), "["+s.url+"]")
	}
	equal(t, "resource at the root", s.get(wellKnown).field("resource"), s.url+"/mcp")
	s.get(wellKnown + "/other").expect(404)
}

func TestServerMetadata(t *testing.T) {
	s := start(t)
	metadata := s.get("/.well-known/oauth-authorization-server", "X-Forwarded-Host", "other.example").expect(200)
	for name, want := range map[string]string{
		"issuer": s.url, "token_endpoint": s.url + "/token", "code_challenge_methods_supported": "[S256]",
		"scopes_supported": "[read_only standard admin]", "client_id_metadata_document_supported": "true",
		"authorization_response_iss_parameter_supported": "true",
	} {
		equal(t, name, metadata.field(name), want)
	}
	equal(t, "CORS of /token", send(t, plain, "OPTIONS", s.url+"/token", "").expect(204).header.Get("Access-Control-Allow-Origin"), "*")
	equal(t, "CORS of /authorize", send(t, plain, "OPTIONS", s.url+"/authorize", "").expect(405).header.Get("Access-Control-Allow-Origin"), "")
}

func TestGoClientSignsIn(t *testing.T) {
	s := start(t)
	v := s.visitAs("ann", "")
	handler, err := sdkauth.NewAuthorizationCodeHandler(&sdkauth.AuthorizationCodeHandlerConfig{
		DynamicClientRegistrationConfig: &sdkauth.DynamicClientRegistrationConfig{
			Metadata: &oauthex.ClientRegistrationMetadata{ClientName: "Go client", RedirectURIs: []string{appURI}},
		},
		RedirectURL: appURI, Client: plain,
		AuthorizationCodeFetcher: func(_ context.Context, args *sdkauth.AuthorizationArgs) (*sdkauth.AuthorizationResult, error) {
			result := v.approve(v.open(args.URL), "admin")
			return &sdkauth.AuthorizationResult{Code: result.Get("code"), State: result.Get("state"), Iss: result.Get("iss")}, nil
		},
	})
	must(t, err)
	client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil)
	session, err := client.Connect(t.Context(), &mcp.StreamableClientTransport{Endpoint: s.url + "/mcp", OAuthHandler: handler, HTTPClient: plain}, nil)
	must(t, err)
	defer session.Close()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "me"})
	must(t, err)
	contains(t, result.Content[0].(*mcp.TextContent).Text, `"user":"ann"`)
}

func TestHTTPSOnly(t *testing.T) {
	s := start(t, `server.public_url = "https://MCP.example:443/"`)
	for _, path := range []string{"/authorize", "/token", "/mcp", "/.well-known/oauth-authorization-server"} {
		s.get(path, "X-Forwarded-Proto", "http").expect(400, "use https")
	}
	equal(t, "issuer", s.get("/.well-known/oauth-authorization-server", "X-Forwarded-Proto", "https").field("issuer"), "https://mcp.example")
	contains(t, s.visit("ann").ask(url.Values{"resource": nil}).expect(200).header.Get("Set-Cookie"), "__Host-", "Secure", "HttpOnly", "SameSite=Lax")
}

func TestSettingsAreChecked(t *testing.T) {
	const network, public = "server.bind = '0.0.0.0'\n", "server.public_url = 'https://mcp.example'\n"
	for config, want := range map[string]string{
		network + "server.trusted_proxies = ['10.0.0.0/8']": "server.public_url must be an https origin",
		network + public: "server.tls_cert or server.trusted_proxies must be set",
		network + public + "server.trusted_proxies = ['10.0.0.1']":  "",
		network + public + "server.trusted_proxies = ['proxy']":     "must hold addresses or CIDR ranges",
		"server.public_url = 'http://mcp.example'":                  "must be an https origin",
		"server.public_url = 'https://mcp.example/mcp'":             "with no path",
		"server.path = '/token'":                                    "must leave /token free",
		"backend.credentials.bearer = 'key'":                        "all who sign in could use them",
		"server.auth.oauth.token_url = 'http://api.example/token'":  "token_url must use https",
		"server.auth.oauth.authorize_url = 'https://a.example?x=y'": "",
		"server.auth.oauth.redirect_schemes = ['javascript']":       "applications' own schemes",
		"server.auth.oauth.grant_days = -1":                         "must be from 1 to 365",
	} {
		root := command.Root(program.New(shop("https://api.example"), Enable))
		root.SetOut(io.Discard)
		root.SilenceErrors, root.SilenceUsage = true, true
		root.SetArgs([]string{"config", "validate", "--state-dir", t.TempDir(), "--config", configFile(t, []string{config})})
		if err := root.Execute(); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", config, err, want)
		}
	}
}

func TestEndpointsMoveWithTheBackend(t *testing.T) {
	sandbox := newProvider(t)
	v := start(t, "backend.url = '"+sandbox.URL+"'").signedIn("ann")
	equal(t, "user", v.use("me", "{}").field("user"), "ann")
	sandbox.with(func() { equal(t, "tokens from the sandbox", len(sandbox.issued), 2) })
}
