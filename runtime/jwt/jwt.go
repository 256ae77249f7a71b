// Package jwt admits to an HTTP server the callers whose tokens your identity
// provider has signed. Calls use the server's own credential for the API. A
// caller's token goes no further than the server.
//
// Pass [Enable] to cli.Main in the server's main function. Then configure the server:
//
//	[server]
//	transport = "http"
//	public_url = "https://mcp.example.com"
//	trusted_proxies = ["10.0.0.0/8"] # they end TLS
//
//	[server.auth]
//	mode = "jwt"
//
//	[server.auth.jwt]
//	issuer = "https://id.example.com"
//	profile_claim = "groups"
//	admin_values = ["finance"]
//
// Here a member of the group finance gets the admin profile, and everyone else
// gets read_only. A token's audience must name the server, as
// https://mcp.example.com/mcp does. settings.JWT lists every key.
//
// To let each user sign in to the API itself instead, use package oauth.
package jwt

import (
	"github.com/mcpgen/mcpgen/runtime/internal/jwt"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
)

// Enable lets a server run with server.auth.mode = "jwt".
// Pass it to cli.Main.
func Enable(app *program.App) { jwt.Enable(app) }
