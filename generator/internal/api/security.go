package api

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"golang.org/x/net/http/httpguts"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Authenticate makes auth, or else a bearer token, the document's only scheme.
func (d *Document) Authenticate(auth config.Auth) {
	kind := cmp.Or(auth.Type, catalog.AuthBearer)
	d.Schemes = []catalog.Scheme{{Name: string(kind), Auth: kind, In: auth.In, Wire: auth.Name, Prefix: auth.Prefix}}
	d.DefaultSecurity = [][]string{{string(kind)}}
}

func (r *reader) readSchemes() {
	warnings := &r.loader.Warnings
	components := r.deref(r.root.Get("components"), warnings)
	for _, n := range r.deref(cmp.Or(r.root.Get("securityDefinitions"), components.Get("securitySchemes")), warnings).Members() {
		scheme := catalog.Scheme{Name: n.Key, Auth: catalog.AuthBearer}
		var read openapi3.SecurityScheme
		n = r.deref(n, warnings)
		if n == nil || !decode(n, &read, warnings, "type", "scheme", "in", "name") {
			continue
		}
		switch kind := strings.ToLower(cmp.Or(read.Scheme, read.Type)); {
		case strings.EqualFold(read.Type, "apiKey"):
			if !slices.Contains([]string{"query", "header", "cookie"}, read.In) || read.Name == "" || read.In == "header" && !httpguts.ValidHeaderFieldName(read.Name) {
				warnings.Add(n.Pos(), "this key needs a name, and a place: header, query or cookie; set them as the source's auth")
				continue
			}
			scheme.Auth, scheme.In, scheme.Wire = catalog.AuthKey, catalog.In(read.In), read.Name
			if read.In == "header" && strings.EqualFold(read.Name, "Authorization") {
				scheme.Prefix = describedPrefix(n.Get("description").Str())
			}
		case kind == "basic":
			scheme.Auth = catalog.AuthBasic
		case read.Type == "oauth2" || read.Type == "openIdConnect" || kind == "bearer":
			readFlows(&scheme, n)
		case httpguts.ValidHeaderFieldName(read.Scheme) && !slices.Contains(computedSchemes, kind):
			scheme.Auth, scheme.In, scheme.Wire, scheme.Prefix = catalog.AuthKey, catalog.InHeader, "Authorization", read.Scheme
		case kind == "mutualtls":
			continue // the backend's client_cert serves every request
		default:
			warnings.Add(n.Pos(), "%s authentication is not supported; if another kind works, set it as the source's auth", kind)
			continue
		}
		r.doc.Schemes = append(r.doc.Schemes, scheme)
		r.doc.DefaultSecurity = append(r.doc.DefaultSecurity, []string{scheme.Name})
	}
	if r.doc.Source.Auth.Given() {
		r.doc.Authenticate(r.doc.Source.Auth)
	}
}

// computedSchemes are the HTTP schemes whose header is worked out from a challenge or from the request.
var computedSchemes = strings.Fields("digest negotiate ntlm hoba mutual scram-sha-1 scram-sha-256 dpop vapid concealed privatetoken gnap hawk signature aws4-hmac-sha256")

// readFlows finds the token endpoints of an OAuth scheme, in OpenAPI 3 or Swagger 2.
func readFlows(scheme *catalog.Scheme, n *source.Node) {
	flow := func(name, oldName string) *source.Node {
		if n.Get("flow").Str() == oldName {
			return n
		}
		return n.Get("flows").Get(name)
	}
	code, password := flow("authorizationCode", "accessCode"), flow("password", "password")
	scheme.TokenURL = flow("clientCredentials", "application").Get("tokenUrl").Str()
	scheme.PasswordURL = password.Get("tokenUrl").Str()
	scheme.RefreshURL = cmp.Or(code.Get("refreshUrl").Str(), code.Get("tokenUrl").Str(), password.Get("refreshUrl").Str(), scheme.PasswordURL)
}

// describedPrefix is the word that a description tells clients to put before their key.
// Swagger 2 has no other way to say "Bearer", and many later documents keep the habit.
func describedPrefix(description string) string {
	if found := prefixWording().FindStringSubmatch(description); found != nil && !negation().MatchString(description) {
		return cmp.Or(found[1:]...)
	}
	return ""
}

var negation = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\b(without|no|not|never)\b|n't`) })

var prefixWording = sync.OnceValue(func() *regexp.Regexp {
	const (
		quote = "[\"'`]"
		// Any other word is more likely how the keys themselves begin, such as sk_.
		usual  = `(bearer|token|api-?key|key|jwt)`
		quoted = quote + usual + ` ?` + quote
	)
	return regexp.MustCompile(`(?i)(?:prefix(?:ed)?|prepend(?:ed)?|preceded)(?: (?:it|with|by|the|word|string))* ` + quoted +
		`|` + quoted + ` prefix` +
		`|(?:authorization: *|` + quote + `)` + usual + ` [<{\[$]`)
})

// readSecurity leaves Security nil if the document says nothing, and empty if it says "none".
func (r *reader) readSecurity(op *Operation, security *source.Node) {
	if security.Is(source.Array) {
		op.Security = [][]string{}
	}
	for _, requirement := range security.Items() {
		names, scopes := []string{}, []string{}
		for _, member := range requirement.Members() {
			scopes = append(scopes, member.Strings()...)
			if slices.ContainsFunc(r.doc.Schemes, func(s catalog.Scheme) bool { return s.Name == member.Key }) {
				names = append(names, member.Key)
			}
		}
		op.Scopes = append(op.Scopes, scopes)
		if len(names) > 0 {
			op.Security = append(op.Security, names)
		}
	}
	unusable := len(op.Security) == 0 && slices.ContainsFunc(security.Items(), func(n *source.Node) bool { return len(n.Members()) > 0 })
	if r.doc.Source.Auth.Given() || unusable {
		op.Security = nil
	}
}

var (
	// The runtime sets these headers, or the connection does.
	ownHeaders = strings.Fields("accept acceptencoding connection contentlength contenttype host transferencoding")
	// These parameters are credentials if they are headers, or if most operations take them.
	credentialNames = strings.Fields("authorization apikey xapikey apitoken xapitoken accesstoken xaccesstoken authtoken xauthtoken oauthtoken token")
	// After a vendor's word, these name a credential only if most operations take it.
	credentialEndings = strings.Fields("apikey apitoken apisecret appkey apptoken appsecret accesstoken authtoken subscriptionkey")
	keyWording        = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\b(api|licen[cs]e|developer)[ _-]?key\b`) })
)

// looksLikeKey reports whether a parameter is named or described as a key to the API.
func looksLikeKey(p Param) bool {
	folded := spell.Fold(p.Wire.Name)
	return endsIn(folded, credentialEndings...) || folded == "key" && keyWording().MatchString(p.Schema.Flat().Description)
}

// withholdCredentials takes credentials out of the arguments. One that no scheme covers gets a scheme of its own.
func (r *reader) withholdCredentials() {
	uses := map[string]int{}
	for _, op := range r.doc.Operations {
		for _, name := range inputNames(op) {
			uses[spell.Fold(name)]++
		}
	}
	mostTake := func(name string) bool { return 2*uses[spell.Fold(name)] > len(r.doc.Operations) }
	pervasive := func(name string) bool {
		folded := spell.Fold(name)
		return slices.Contains(credentialNames, folded) && uses[folded] >= 3 && mostTake(name)
	}
	declared := slices.Clone(r.doc.Schemes)
	undeclaredKey := func(p Param) bool {
		switch p.Wire.In {
		case catalog.InPath:
			return false
		case catalog.InHeader:
			return slices.Contains(credentialNames, spell.Fold(p.Wire.Name)) || mostTake(p.Wire.Name) && looksLikeKey(p)
		}
		return pervasive(p.Wire.Name) || declared == nil && mostTake(p.Wire.Name) && looksLikeKey(p)
	}
	for _, op := range r.doc.Operations {
		op.DropParams("the server sets it", func(p Param) bool {
			return p.Wire.In == catalog.InHeader && (slices.Contains(ownHeaders, spell.Fold(p.Wire.Name)) || r.constantHeader(p.Wire.Name))
		})
		if op.Security == nil {
			op.Security = r.doc.DefaultSecurity
		}
		var extra []string
		op.DropParams("it is a credential", func(p Param) bool {
			wire, folded := p.Wire, spell.Fold(p.Wire.Name)
			covered := func(s catalog.Scheme) bool { return s.In == wire.In && strings.EqualFold(s.Wire, wire.Name) }
			scheme := catalog.Scheme{Name: string(wire.In) + "_" + folded, Auth: catalog.AuthKey, In: wire.In, Wire: wire.Name}
			switch i := slices.IndexFunc(declared, covered); {
			case i >= 0:
				scheme = declared[i]
			case wire.In == catalog.InHeader && folded == "authorization":
				if len(op.Security) > 0 {
					return true
				}
				scheme = catalog.Scheme{Name: "bearer", Auth: catalog.AuthBearer}
			case !undeclaredKey(p):
				return false
			}
			r.addScheme(scheme)
			extra = append(extra, scheme.Name)
			return true
		})
		op.Security = Alongside(op.Security, extra)
		for _, body := range op.Bodies {
			for _, p := range body.Schema.Flat().Properties {
				// A field cannot be a scheme, so it goes only where another carries the credential.
				if pervasive(p.Name) && len(op.Security) > 0 {
					body.Omit = append(body.Omit, p.Name)
				}
			}
		}
	}
	r.findCredentialFields()
	if r.doc.Schemes == nil {
		r.doc.Authenticate(config.Auth{})
		for _, op := range r.doc.Operations {
			if op.Security == nil {
				op.Security = r.doc.DefaultSecurity
			}
		}
	}
}

func (r *reader) constantHeader(name string) bool {
	for header := range r.doc.Source.Headers {
		if strings.EqualFold(header, name) {
			return true
		}
	}
	return false
}

func (r *reader) addScheme(scheme catalog.Scheme) {
	if !slices.ContainsFunc(r.doc.Schemes, func(s catalog.Scheme) bool { return s.Name == scheme.Name }) {
		r.doc.Schemes = append(r.doc.Schemes, scheme)
	}
}

func inputNames(op *Operation) (names []string) {
	for _, p := range op.Params {
		names = append(names, p.Wire.Name)
	}
	if len(op.Bodies) > 0 {
		for _, p := range op.Bodies[0].Schema.Flat().Properties {
			names = append(names, p.Name)
		}
	}
	return names
}

// Alongside adds schemes to each alternative, unless the operation lists them already.
func Alongside(alternatives [][]string, extra []string) [][]string {
	listed := slices.Concat(alternatives...)
	extra = slices.DeleteFunc(slices.Compact(extra), func(name string) bool { return slices.Contains(listed, name) })
	if len(extra) == 0 {
		return alternatives
	}
	if len(alternatives) == 0 {
		return [][]string{extra}
	}
	joined := make([][]string, len(alternatives))
	for i, names := range alternatives {
		joined[i] = slices.Concat(names, extra)
	}
	return joined
}
