// Package inbox is the pages on which a person reads and decides requests.
// Its subpackages local and hosted find out who the person is.
package inbox

import (
	"crypto/subtle"
	_ "embed"
	"errors"
	"log/slog"
	"net/http"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/runtime/internal/gate/desk"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/page"
)

const (
	// Path is that of the inbox. A request's path adds a slash and its id.
	Path = "/approvals"

	pageSize = 25
	maxForm  = 256 << 10
)

//go:embed pages.html
var source string

var templates = page.Set{Source: source}

// Pages shows one server's requests.
type Pages struct {
	Desk               desk.Desk
	Title, Environment string
	Log                *slog.Logger
	// Posts tells a form on these pages from one elsewhere.
	Posts http.CrossOriginProtection
}

// Visit is a person's session.
type Visit struct {
	Person desk.Person
	// Home is the path of the inbox in this session.
	Home string
	// FormToken is a secret of the session that each of its forms carries.
	FormToken string
	// Hosted is set if the person signed in, and others can reach the same addresses.
	Hosted bool
}

// Sent reports whether a form is from this visit.
func (v *Visit) Sent(r *http.Request) bool {
	return subtle.ConstantTimeCompare([]byte(r.PostForm.Get("form")), []byte(v.FormToken)) == 1
}

// view is what every template is given.
type view struct {
	Title, Environment string
	// Visit is nil until the person is known.
	Visit *Visit
	Page  any
}

// Show answers with one of the templates in pages.html.
func (p *Pages) Show(w http.ResponseWriter, status int, name string, v *Visit, data any) {
	templates.Show(w, status, name, view{p.Title, p.Environment, v, data})
}

// Admit reads the form of a post. It reports false once it has refused a forged post, or another method.
func (p *Pages) Admit(w http.ResponseWriter, r *http.Request) bool {
	r.Body = http.MaxBytesReader(w, r.Body, maxForm)
	switch {
	case r.Method == http.MethodGet || r.Method == http.MethodHead:
		return true
	case r.Method != http.MethodPost:
		w.Header().Set("Allow", "GET, HEAD, POST")
		p.Tell(w, nil, Problem{http.StatusMethodNotAllowed, "Open this page in a browser", "Nothing was changed."})
	case p.Posts.Check(r) != nil || r.ParseForm() != nil:
		p.Tell(w, nil, ForeignForm)
	default:
		return true
	}
	return false
}

// Serve answers an admitted request for the inbox or, if id is not empty, for one request.
func (p *Pages) Serve(w http.ResponseWriter, r *http.Request, v *Visit, id string) {
	var err error
	switch {
	case id == "":
		err = p.list(w, r, v)
	case r.Method != http.MethodPost:
		err = p.request(w, r, v, id, nil)
	case !v.Sent(r):
		p.Tell(w, v, ForeignForm)
	default:
		err = p.decide(w, r, v, id)
	}
	if errors.Is(err, ledger.ErrNoApproval) {
		p.Tell(w, v, notYours)
	} else if err != nil {
		p.Fail(w, r, err)
	}
}

func (p *Pages) list(w http.ResponseWriter, r *http.Request, v *Visit) (err error) {
	query := r.URL.Query()
	list := listView{Closed: query.Has("closed")}
	requests, err := p.Desk.Inbox(r.Context(), v.Person, desk.Page{Closed: list.Closed, Before: query.Get("before"), Limit: pageSize + 1})
	if err != nil {
		return err
	}
	if len(requests) > pageSize {
		requests, list.Older = requests[:pageSize], requests[pageSize-1].ID
	}
	for _, request := range requests {
		list.Requests = append(list.Requests, requestView{Request: request})
	}
	if list.Pauses, err = p.Desk.Ledger.Pauses(r.Context()); err != nil {
		return err
	}
	p.Show(w, http.StatusOK, "inbox", v, list)
	return nil
}

// request shows one request, with the reason why a decision on it was just refused, if one was.
func (p *Pages) request(w http.ResponseWriter, r *http.Request, v *Visit, id string, refusal error) error {
	request, err := p.Desk.Show(r.Context(), v.Person, id)
	if err != nil {
		return err
	}
	pauses, err := p.Desk.Ledger.Pauses(r.Context())
	if err != nil {
		return err
	}
	pauses = slices.DeleteFunc(pauses, func(pause ledger.Pause) bool {
		return pause.Tool != "" && pause.Tool != request.Subject.Tool && !request.Sheet.IsPlan
	})
	status := http.StatusOK
	if refusal != nil {
		status = http.StatusConflict
	}
	p.Show(w, status, "request", v, requestView{Request: request, Pauses: pauses, Refusal: refusal, Note: r.PostForm.Get("note"), Ticked: tickedIn(r.PostForm)})
	return nil
}

func (p *Pages) decide(w http.ResponseWriter, r *http.Request, v *Visit, id string) (err error) {
	note := strings.ReplaceAll(r.PostForm.Get("note"), "\r\n", "\n")
	switch r.PostForm.Get("decision") {
	case "approve":
		err = p.Desk.ApproveAsShown(r.Context(), v.Person, id, r.PostForm.Get("warned"), note, tickedIn(r.PostForm)...)
	case "deny":
		err = p.Desk.Deny(r.Context(), v.Person, id, note)
	default:
		p.Tell(w, v, ForeignForm)
		return nil
	}
	if desk.IsRefusal(err) {
		return p.request(w, r, v, id, err)
	}
	if err == nil {
		page.Redirect(w, v.Home+"/"+id)
	}
	return err
}

// ValidID is empty unless the text has the form of a request's id. Only then may it go into a redirect, or a command to be run.
func ValidID(text string) string {
	if !ledger.IsID(text) {
		return ""
	}
	return text
}
