package upstream

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/scheme"
	"github.com/mcpgen/mcpgen/runtime/internal/upstream/secret"
)

// Credentials are the server's own secrets for one backend.
type Credentials struct {
	// APIKey serves one scheme that has no entry in ByScheme. For basic auth and the password grant it is user:password.
	APIKey   string
	ByScheme map[string]string
	// The OAuth grant is that of RefreshToken if it is set, or else of the client alone.
	ClientID, ClientSecret, RefreshToken, TokenURL string
	Scopes                                         []string
	TokenParameters                                url.Values
	// Files has the later values of the secrets above that came from files.
	Files Files
}

// Files are the secrets that follow a file. The others are nil.
type Files struct {
	APIKey, ClientSecret, RefreshToken *secret.File
	ByScheme                           map[string]*secret.File
}

func (f *Files) all() []*secret.File {
	all := append(slices.Collect(maps.Values(f.ByScheme)), f.APIKey, f.ClientSecret, f.RefreshToken)
	return slices.DeleteFunc(all, func(file *secret.File) bool { return file == nil })
}

// credentials returns the credentials as they are now.
func (b *Backend) credentials() *Credentials {
	if len(b.files) == 0 {
		return &b.options.Credentials
	}
	c := b.options.Credentials
	for value, file := range map[*string]*secret.File{&c.APIKey: c.Files.APIKey, &c.ClientSecret: c.Files.ClientSecret, &c.RefreshToken: c.Files.RefreshToken} {
		if file != nil {
			*value = file.Value()
		}
	}
	c.ByScheme = maps.Clone(c.ByScheme)
	for name, file := range c.Files.ByScheme {
		c.ByScheme[name] = file.Value()
	}
	return &c
}

// Secrets lists every form in which the API might echo a credential that the server started with.
func (b *Backend) Secrets() []string {
	c := &b.options.Credentials
	return forms(append(slices.Collect(maps.Values(c.ByScheme)), c.APIKey, c.ClientSecret, c.RefreshToken))
}

// LaterSecrets does the same for the latest that came since, from files and from the token endpoint.
func (b *Backend) LaterSecrets() []string {
	secrets := b.tokens.Issued.List()
	for _, file := range b.files {
		secrets = append(secrets, forms(file.Changes())...)
	}
	return secrets
}

func forms(credentials []string) (all []string) {
	for _, credential := range credentials {
		separator := ":"
		if scheme.ShapeOf(credential) == scheme.Prefixed {
			separator = " "
		}
		if _, rest, _ := strings.Cut(credential, separator); credential != "" {
			all = append(all, credential, basic(credential), rest)
		}
	}
	return all
}

// Identity tells apart the accounts behind one URL, such as a test and a live one.
// It comes from what the operator gave, so it outlasts the tokens that are issued for that.
func (b *Backend) Identity() string {
	c := b.credentials()
	text := fmt.Append(nil, c.APIKey, c.ByScheme, c.ClientID)
	sum := sha256.Sum256(append(text, c.RefreshToken+c.TokenParameters.Encode()...))
	return hex.EncodeToString(sum[:])
}

func basic(credential string) string {
	if !strings.Contains(credential, ":") {
		credential += ":"
	}
	return base64.StdEncoding.EncodeToString([]byte(credential))
}
