package auth

import "context"

// CallbackPath is where a provider sends the browser back to.
const CallbackPath = "/callback"

// Provider is where approvers sign in, by the authorization code flow with PKCE.
type Provider interface {
	// Host is shown to the person before they are sent there.
	Host() string
	SignInURL(ctx context.Context, flow Flow) (string, error)
	// Identify redeems the code that came back.
	Identify(ctx context.Context, flow Flow, code string) (Identity, error)
}

// Flow has the random values of one sign-in.
type Flow struct{ State, Verifier, Nonce string }

// Identity is a person as a provider knows them. The ID is the one that their MCP calls carry.
type Identity struct {
	ID, Name string
	Groups   []string
}
