// Package oauth lets each user of an HTTP server sign in to the API through the
// browser. The user's calls then run with the user's own rights. The server
// keeps the API's tokens in its ledger, and never shows them to a client.
//
// Pass [Enable] to cli.Main in the server's main function. Register a client with
// the API, whose redirect URI is the server's public URL followed by /callback.
// Then configure the server:
//
//	[server]
//	transport = "http"
//	public_url = "https://mcp.example.com"
//	trusted_proxies = ["10.0.0.0/8"] # they end TLS
//
//	[server.auth]
//	mode = "oauth"
//
//	[server.auth.oauth]
//	client_id = "shop-mcp"
//
// Put the client's secret in <NAME>_MCP_SERVER_AUTH_OAUTH_CLIENT_SECRET. The API's
// endpoints come from server.oauth in mcpgen.yaml. settings.OAuth lists every key.
//
// To admit the users of your own identity provider instead, use package jwt.
package oauth

import (
	"github.com/mcpgen/mcpgen/runtime/internal/oauth"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
)

// Enable lets a server run with server.auth.mode = "oauth". It links SQLite, where sign-ins are kept by default.
// Pass it to cli.Main.
func Enable(app *program.App) { oauth.Enable(app) }
