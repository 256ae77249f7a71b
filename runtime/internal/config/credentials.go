package config

import (
	"cmp"
	"crypto/tls"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/origin"
	"github.com/mcpgen/mcpgen/internal/scheme"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/upstream"
	"github.com/mcpgen/mcpgen/runtime/internal/upstream/secret"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

// opened is what a backend's files hold.
type opened struct {
	secrets upstream.Files
	tls     *tls.Config
}

// openFiles reads a backend's files, and sets each secret that comes from one.
func (c *checker) openFiles(spec *catalog.Backend) {
	b, table := c.backend(spec.Name)
	files := upstream.Files{
		APIKey:       c.openSecret(table+".api_key_file", b.APIKeyFile, &b.APIKey),
		ClientSecret: c.openSecret(table+".client_secret_file", b.ClientSecretFile, &b.ClientSecret),
		RefreshToken: c.openSecret(table+".refresh_token_file", b.RefreshTokenFile, &b.RefreshToken),
		ByScheme:     map[string]*secret.File{},
	}
	for _, name := range slices.Sorted(maps.Keys(b.CredentialFiles)) {
		value := b.Credentials[name]
		if file := c.openSecret(table+".credential_files."+name, b.CredentialFiles[name], &value); file != nil {
			files.ByScheme[name], b.Credentials[name] = file, value
		}
	}
	c.opened[spec.Name] = opened{secrets: files, tls: c.openTLS(b, table)}
}

func (c *checker) openSecret(key, path string, value *string) *secret.File {
	if path == "" {
		return nil
	}
	c.require(*value == "", key, "cannot be set together with the secret itself; remove one")
	file, err := secret.Open(path)
	if err != nil {
		// An operator may have put the secret where its path belongs.
		c.require(false, key, "cannot be used: %s", strings.Replace(err.Error(), " "+path, "", 1))
		return nil
	}
	*value = file.Value()
	return file
}

func (c *checker) openTLS(b *settings.Backend, table string) *tls.Config {
	if b.CAFile+b.ClientCert+b.ClientKey == "" {
		return nil
	}
	config := new(tls.Config)
	var err error
	if b.CAFile != "" {
		config.RootCAs, err = upstream.Authorities(b.CAFile)
		c.require(err == nil, table+".ca_file", "cannot be used: %v", err)
	}
	c.require(b.ClientCert != "" || b.ClientKey == "", table+".client_key", "needs client_cert")
	if strings.Contains(b.ClientCert+b.ClientKey, "-----BEGIN") {
		c.require(false, table+".client_cert", "and client_key must be the paths of files")
	} else if b.ClientCert != "" {
		config.GetClientCertificate, err = upstream.ClientCertificate(b.ClientCert, cmp.Or(b.ClientKey, b.ClientCert))
		c.require(err == nil, table+".client_cert", "cannot be used: %v", err)
	}
	return config
}

func (c *checker) checkCredentials(spec *catalog.Backend) {
	b, table := c.backend(spec.Name)
	c.require(!strings.ContainsAny(b.APIKey, "\r\n"), table+".api_key", "must be on one line")
	for _, pair := range b.TokenParameters {
		name, _, paired := strings.Cut(pair, "=")
		c.require(paired && name != "", table+".token_parameters", "must have entries of the form name=value")
		c.require(!slices.Contains([]string{"client_id", "client_secret", "username", "password", "refresh_token"}, name),
			table+".token_parameters", "must not hold a credential, which has a setting of its own")
	}
	// Another folder would have no record of the rotation, and would present a token that is spent.
	c.require(b.RefreshToken == "" || c.Origins["state.dir"]+c.State.URL != "", table+".refresh_token",
		"needs state.dir or state.url, the same for every command: the ledger there keeps the token that replaces it")

	var fromDocument string
	signsIn := false
	for _, s := range spec.Schemes {
		login := s.PasswordURL+b.TokenURL != "" && scheme.ShapeOf(cmp.Or(b.Credentials[s.Name], b.APIKey)) == scheme.Login
		switch {
		case b.RefreshToken != "":
			fromDocument = cmp.Or(fromDocument, s.RefreshURL)
		case login:
			fromDocument, signsIn = s.PasswordURL, true
		case b.ClientID != "":
			fromDocument = cmp.Or(fromDocument, s.TokenURL)
		}
	}
	public := b.ClientSecret == "" && (signsIn || b.RefreshToken != "")
	c.require(public || (b.ClientID == "") == (b.ClientSecret == ""), table+".client_id", "and client_secret go together")
	switch {
	case b.TokenURL != "":
		c.checkURL(table+".token_url", b.TokenURL, b.AllowHTTP)
	case fromDocument == "":
		c.require(b.ClientID+b.RefreshToken == "", table+".token_url", "must be set, as the document names no token endpoint")
	case strings.HasPrefix(fromDocument, "http:") && origin.Of(fromDocument) != origin.Of(spec.URL):
		c.checkURL(table+".token_url", fromDocument, b.AllowHTTP)
	}
}

func (s *Config) credentials(name string) upstream.Credentials {
	b, _ := s.backend(name)
	parameters := url.Values{}
	if b.Audience != "" {
		parameters.Set("audience", b.Audience)
	}
	for _, pair := range b.TokenParameters {
		name, value, _ := strings.Cut(pair, "=")
		parameters.Add(name, value)
	}
	return upstream.Credentials{
		APIKey: b.APIKey, ByScheme: b.Credentials, Files: s.opened[name].secrets,
		ClientID: b.ClientID, ClientSecret: b.ClientSecret, RefreshToken: b.RefreshToken,
		TokenURL: b.TokenURL, Scopes: b.Scopes, TokenParameters: parameters,
	}
}

// RefreshTokenKey names a setting that holds a refresh token, if there is one.
func (s *Config) RefreshTokenKey() string {
	for _, spec := range s.catalog.Backends {
		if b, table := s.backend(spec.Name); b.RefreshToken != "" {
			return table + ".refresh_token"
		}
	}
	return ""
}

// paths lists the keys that name a file or a folder.
func (s *Config) paths() []string {
	keys := []string{"state.dir", "audit.file", "feedback.file", "server.tls_cert", "server.tls_key"}
	for _, spec := range s.catalog.Backends {
		_, table := s.backend(spec.Name)
		for _, key := range []string{"api_key_file", "client_secret_file", "refresh_token_file", "ca_file", "client_cert", "client_key"} {
			keys = append(keys, table+"."+key)
		}
		for _, one := range spec.Schemes {
			keys = append(keys, table+".credential_files."+one.Name)
		}
	}
	return keys
}
