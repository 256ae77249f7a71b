package instance

import (
	"cmp"
	"slices"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/approval"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/desk"
	"github.com/mcpgen/mcpgen/runtime/internal/inbox"
	"github.com/mcpgen/mcpgen/runtime/internal/inbox/local"
	"github.com/mcpgen/mcpgen/runtime/internal/inbox/webhook"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

// LocalPerson is the user who runs this process, as they decide in one way.
func (i *Instance) LocalPerson(how record.How) desk.Person {
	id := desk.LocalID()
	return desk.Person{Person: record.Person{ID: id}, Groups: i.Settings.GroupsOf(id), Operator: true, How: how}
}

// approvals are the ways in which a running server reaches people. Each may be nil.
type approvals struct {
	// hosted are the pages that the HTTP server serves at origin.
	hosted  *inbox.Pages
	origin  string
	local   *local.Site
	webhook *webhook.Webhook
}

// startApprovals completes the options, and the host's caller, with who approves and where. Close the result.
func (i *Instance) startApprovals(host *program.Host, options *approval.Options, terminal local.Terminal) *approvals {
	s, a := i.Settings, new(approvals)
	if host.Ledger == nil {
		return a
	}
	title := cmp.Or(host.Catalog.Title, host.Catalog.Name)
	pages := &inbox.Pages{Desk: desk.Desk{Ledger: host.Ledger}, Title: title, Environment: s.Server.Environment, Log: host.Log}
	switch {
	case s.IsLocal():
		person := i.LocalPerson(record.ByLink)
		options.LocalUser, host.Caller.Groups = person.ID, person.Groups
		a.local = local.New(local.Options{Pages: pages, Person: person, Browser: local.Browser(s.AllSecrets()), Terminal: terminal})
	case s.HostsApprovals():
		a.hosted, a.origin = pages, s.PublicOrigin()
	case slices.ContainsFunc(host.Catalog.Tools, func(t *catalog.Tool) bool { return t.Safety.Consequential }):
		host.Log.Warn("approvers have no way to sign in, so requests can be decided only with the approvals command", "set", s.SignInKey())
	}
	for _, group := range s.EmptyGroups() {
		host.Log.Warn("the policy names a group that nobody can be in", "group", group, "set", "approvals.groups."+group)
	}
	if s.Approvals.WebhookURL != "" {
		a.webhook = webhook.Start(s.Approvals.WebhookURL, title, host.Log)
	}
	if *a != (approvals{}) {
		options.Links = a
	}
	return a
}

// URL is empty if there is only a webhook.
func (a *approvals) URL(id string) (string, error) {
	switch {
	case a.local != nil:
		return a.local.URL(id)
	case a.hosted != nil:
		return a.origin + inbox.Path + "/" + id, nil
	}
	return "", nil
}

func (a *approvals) Announce(request ledger.Approval, isNew bool) {
	if a.local != nil {
		a.local.Announce(request, isNew)
	}
	if a.webhook != nil && isNew {
		page, _ := a.URL(request.ID) // without one, the message names the terminal
		a.webhook.Announce(request, page)
	}
}

func (a *approvals) close() {
	if a.local != nil {
		_ = a.local.Close() // nothing is lost with it
	}
	if a.webhook != nil {
		a.webhook.Close()
	}
}
