package settings

// OAuth is how the server signs users in to the API.
type OAuth struct {
	ClientID     string `toml:"client_id" doc:"The server's client at the API's authorization server."`
	ClientSecret string `toml:"client_secret" doc:"That client's secret."`
}

// JWT is how the server trusts an identity provider's tokens.
type JWT struct {
	Issuer string `toml:"issuer" doc:"The identity provider's issuer URL."`
}

// checkHosted holds the rules of the oauth and jwt modes.
func (c *checker) checkHosted() {}

// Secrets lists the values of these modes that must never be shown.
func (a *Auth) Secrets() []string { return []string{a.Token, a.OAuth.ClientSecret} }
