package hosted

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"net/http"
	"path"
	"time"

	"github.com/mcpgen/mcpgen/runtime/internal/auth"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/desk"
	"github.com/mcpgen/mcpgen/runtime/internal/inbox"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/page"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
	"github.com/mcpgen/mcpgen/runtime/internal/seal"
)

const (
	sessionCookie = "approver"
	// sessionLife also bounds how long a group that a provider has withdrawn still counts.
	sessionLife = 30 * time.Minute
	// kindSignedOut is the ledger's record of a session that ended early.
	kindSignedOut = "approver-signed-out"
)

type session struct {
	auth.Identity
	FormToken string
	// Credential is the digest of a named approver's credential, so that changing it ends the session.
	Credential [sha256.Size]byte
	Expires    time.Time
}

// sealer has a key for this origin and auth mode alone, since servers may share a ledger.
func (s *Site) sealer(ctx context.Context) (seal.Sealer, error) {
	secret, err := s.pages.Desk.Ledger.Secret(ctx, "approvers")
	return seal.New(sha256.Sum256([]byte(string(secret) + s.settings.Server.Auth.Mode + " " + s.origin))), err
}

func (s *Site) credentialOf(id string) [sha256.Size]byte {
	return sha256.Sum256([]byte(s.settings.Approvers()[id]))
}

// startSession lets a person in, at the request that they came for.
func (s *Site) startSession(w http.ResponseWriter, r *http.Request, who auth.Identity, request string) error {
	sealer, err := s.sealer(r.Context())
	if err != nil {
		return err
	}
	s.cookies.Set(w, sessionCookie, sealer.Seal("session", session{who, rand.Text(), s.credentialOf(who.ID), s.now().Add(sessionLife)}), sessionLife)
	page.Redirect(w, path.Join(inbox.Path, inbox.ValidID(request)))
	return nil
}

// visit is nil for a person who is not signed in.
func (s *Site) visit(r *http.Request) (*inbox.Visit, error) {
	sealer, err := s.sealer(r.Context())
	var known session
	if err != nil || !sealer.Open("session", s.cookies.Get(r, sessionCookie), &known) {
		return nil, err
	}
	if s.now().After(known.Expires) || known.Credential != s.credentialOf(known.ID) {
		return nil, nil
	}
	records, err := s.pages.Desk.Ledger.View(r.Context())
	if err != nil {
		return nil, err
	}
	if signedOut, err := records.Get(kindSignedOut, known.FormToken); err != nil || signedOut != nil {
		return nil, err
	}
	person := desk.Person{
		Person: record.Person{ID: known.ID, Name: known.Name}, Groups: s.settings.GroupsOf(known.ID, known.Groups...),
		Operator: s.provider == nil, How: record.ByLink,
	}
	return &inbox.Visit{Person: person, Home: inbox.Path, FormToken: known.FormToken, Hosted: true}, nil
}

// signOut ends the session on every replica, even for a copy of its cookie.
func (s *Site) signOut(w http.ResponseWriter, r *http.Request, visit *inbox.Visit) error {
	if !visit.Sent(r) {
		s.pages.Tell(w, visit, inbox.ForeignForm)
		return nil
	}
	err := s.pages.Desk.Ledger.Update(r.Context(), func(records ledger.Records) error {
		return records.Put(kindSignedOut, visit.FormToken, []byte{1}, time.Now().Add(sessionLife))
	})
	if err == nil {
		s.cookies.Delete(w, sessionCookie)
		page.Redirect(w, inbox.Path+"?signed-out")
	}
	return err
}
