package config

import (
	"maps"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/runtime/internal/auth"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

// minCredential is the length of the shortest approver credential.
const minCredential = 20

// IsLocal reports whether only the person at this machine can call the server.
func (s *Config) IsLocal() bool {
	return s.Server.Transport == "stdio" || s.Server.Auth.Mode == settings.AuthNone
}

// HostsApprovals reports whether approvers have a way to sign in to the HTTP server.
func (s *Config) HostsApprovals() bool {
	switch s.Server.Auth.Mode {
	case settings.AuthOAuth:
		return true
	case settings.AuthJWT:
		return s.Server.Auth.JWT.ClientID != ""
	}
	return len(s.Approvals.Approvers) > 0
}

// SignInKey is the setting that would give approvers such a way.
func (s *Config) SignInKey() string {
	if s.Server.Auth.Mode == settings.AuthJWT {
		return "server.auth.jwt.client_id"
	}
	return "approvals.approvers"
}

// Approvers returns the credential of each named approver.
func (s *Config) Approvers() map[string]string {
	credentials := map[string]string{}
	for _, entry := range s.Approvals.Approvers {
		name, credential, _ := strings.Cut(entry, ":")
		credentials[name] = credential
	}
	return credentials
}

// GroupsOf returns the groups that list a person, after those that their token claims.
func (s *Config) GroupsOf(id string, claimed ...string) []string {
	groups := slices.Clip(claimed)
	for group, members := range s.Approvals.Groups {
		if id != "" && slices.Contains(members, id) && !slices.Contains(groups, group) {
			groups = append(groups, group)
		}
	}
	return groups
}

// PolicyGroups lists the groups that tiers and caps name.
func (s *Config) PolicyGroups() []string {
	named := map[string]bool{}
	for _, tool := range s.catalog.Tools {
		for _, tier := range tool.Safety.Tiers {
			named[tier.Group] = true
		}
		if limit := tool.Safety.Limit; limit != nil {
			for _, ceiling := range limit.Caps {
				named[ceiling.Group] = true
			}
		}
	}
	delete(named, "")
	return slices.Sorted(maps.Keys(named))
}

// EmptyGroups lists those of the policy's groups that nobody can be in.
func (s *Config) EmptyGroups() []string {
	if given := &s.Server.Auth; !s.IsLocal() && given.Mode == settings.AuthJWT && given.JWT.GroupsClaim != "" {
		return nil
	}
	return slices.DeleteFunc(s.PolicyGroups(), func(group string) bool { return slices.ContainsFunc(s.Approvals.Groups[group], s.canBeSomeone) })
}

// canBeSomeone reports whether a caller or an approver can have the id.
func (s *Config) canBeSomeone(id string) bool {
	_, isApprover := s.Approvers()[id]
	switch mode := s.Server.Auth.Mode; {
	case strings.HasPrefix(id, "local:"):
		return true
	case s.IsLocal():
		return false
	case mode == settings.AuthStatic:
		return isApprover
	case mode == settings.AuthPassthrough:
		return isApprover || strings.HasPrefix(id, "key:")
	}
	return id != ""
}

// groupKeys makes a setting of each group that the policy names, so that a mistyped one is an error.
func (s *Config) groupKeys(emit func(string, Key)) {
	for _, group := range s.PolicyGroups() {
		name, members := "approvals.groups."+group, new([]string)
		emit(name, Key{
			Variable: s.catalog.Variable(name), Doc: "The ids of this group's members.",
			value: reflect.ValueOf(members).Elem(), store: func() { s.Approvals.Groups[group] = *members },
		})
	}
}

func (s *Config) approvalSecrets() []string {
	return append(slices.Collect(maps.Values(s.Approvers())), s.Approvals.WebhookURL, s.Server.Auth.JWT.ClientSecret)
}

// AllSecrets adds the backends' credentials to Secrets.
func (s *Config) AllSecrets() []string { return append(s.Secrets(), s.backendSecrets()...) }

func (s *Config) backendSecrets() (secrets []string) {
	for _, spec := range s.catalog.Backends {
		b, _ := s.backend(spec.Name)
		secrets = slices.AppendSeq(append(secrets, b.APIKey, b.ClientSecret, b.RefreshToken), maps.Values(b.Credentials))
	}
	return secrets
}

func (c *checker) checkApprovals() {
	if address := c.Approvals.WebhookURL; address != "" {
		u, err := url.Parse(address)
		c.require(err == nil && u.Hostname() != "" && (u.Scheme == "https" || u.Scheme == "http" && auth.IsLoopback(u.Hostname())),
			"approvals.webhook_url", "must be a full https URL")
	}
	if len(c.Approvals.Approvers) > 0 {
		c.checkApprovers()
	}
	if path := c.Server.Path + "/"; !c.IsLocal() && c.HostsApprovals() {
		c.require(!strings.HasPrefix(path, "/approvals/"), "server.path", "must leave /approvals free for the approval pages")
	}
}

func (c *checker) checkApprovers() {
	const key = "approvals.approvers"
	// Where users sign in, a credential would give a requester a second identity.
	mode := c.Server.Auth.Mode
	if mode != settings.AuthStatic && mode != settings.AuthPassthrough {
		c.require(false, key, "is only for the auth modes %s and %s", settings.AuthStatic, settings.AuthPassthrough)
		return
	}
	c.checkPublic()
	var names, credentials []string
	for i, entry := range c.Approvals.Approvers {
		name, credential, _ := strings.Cut(entry, ":")
		if name == "" || name != strings.TrimSpace(name) || len(credential) < minCredential {
			c.require(false, key, "must have entries of the form name:credential, with %d or more characters in the credential; entry %d does not", minCredential, i+1)
			continue
		}
		c.require(!slices.Contains(names, name) && !slices.Contains(credentials, credential), key, "repeats a name or a credential in entry %d", i+1)
		c.require(credential != c.Server.Auth.Token && !slices.Contains(c.backendSecrets(), credential), key,
			"has the MCP token or the API's credential in entry %d; an approver's credential must be one that no client holds", i+1)
		names, credentials = append(names, name), append(credentials, credential)
	}
}
