package oauth

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/page"
	"github.com/mcpgen/mcpgen/runtime/internal/resource"
)

const codeLife = 5 * time.Minute

// consent takes the user's answer, and sends them to the API's sign-in. It is
// never remembered: the API sees only this server, and may not ask again itself.
func (b *broker) consent(w http.ResponseWriter, r *http.Request) error {
	s, err := b.sealer(r.Context())
	if err != nil {
		return err
	}
	req := new(request)
	if b.sameSite.Check(r) != nil || r.ParseForm() != nil || !s.Open("consent", r.PostForm.Get("request"), req) {
		return cannotContinue("this form did not come from this server's consent page")
	}
	if b.showFinished(w, r, req) {
		return nil
	}
	if err := b.checkBrowser(r, req); err != nil {
		return err
	}
	if r.PostForm.Get("decision") != "allow" {
		page.Redirect(w, b.response(req, b.explain(r, refuse("access_denied", "the user declined")).query()))
		return nil
	}
	chosen := catalog.Profile(r.PostForm.Get("profile"))
	if !slices.Contains(upTo(req.Profile), chosen) {
		return refuse("invalid_request", "that level of access was not offered")
	}
	req.Profile, req.Verifier, req.Form, req.Expires = chosen, encode(random(keySize)), "", b.now().Add(stepLife)
	state := newState(req.Expires)
	// Only the browser that consented can finish, so the link to the API is useless to pass on.
	b.cookies.Set(w, state, s.Seal("callback "+state, req), stepLife)
	page.Redirect(w, b.upstream.signInURL(state, req.Verifier, b.scopes(chosen)))
	return nil
}

// callback takes the API's answer, and gives the client its own.
func (b *broker) callback(w http.ResponseWriter, r *http.Request) error {
	s, err := b.sealer(r.Context())
	if err != nil {
		return err
	}
	req, state := new(request), r.URL.Query().Get("state")
	switch held := b.cookies.Get(r, state); {
	case held == spent:
		return cannotContinue("this link has been used already. If your application is connected, you can close this page")
	case b.hasExpired(state):
		return cannotContinue(expired)
	case !s.Open("callback "+state, held, req):
		return cannotContinue(noCookie)
	}
	b.cookies.Set(w, state, spent, finishedLife)
	if b.showFinished(w, r, req) { // in another tab
		return nil
	}
	code, err := b.signIn(r, req)
	result := url.Values{"code": {code}}
	if err != nil {
		result = b.explain(r, err).query()
	} else {
		b.markFinished(w, req)
	}
	page.Redirect(w, b.response(req, result))
	return nil
}

// signIn redeems the API's code and stores the grant. It returns the client's code.
func (b *broker) signIn(r *http.Request, req *request) (string, error) {
	ctx, query := r.Context(), r.URL.Query()
	switch denial := query.Get("error"); {
	case denial == "access_denied":
		return "", refuse(denial, "the sign-in was declined")
	case denial != "" || query.Get("code") == "":
		b.Log.Error("the API refused a sign-in", "error", resource.Label(denial), "description", resource.Label(query.Get("error_description")))
		return "", refuse("server_error", "the API refused the sign-in")
	}
	now := b.now()
	tokens, err := b.upstream.redeem(ctx, query.Get("code"), req.Verifier, now)
	if errors.Is(err, errEnded) {
		b.log(r, err)
		return "", refuse("server_error", "the API did not accept its own code, which may have been used already or have expired; sign in again")
	}
	if err != nil {
		return "", err
	}
	if len(tokens.Scopes) == 0 { // an API need not repeat the scopes if it granted all of them
		tokens.Scopes = b.scopes(req.Profile)
	}
	who, err := b.upstream.user(ctx, tokens.Access)
	if err != nil {
		return "", err
	}
	code, err := b.parseCode(ctx, codePrefix+encode(random(handleSize+keySize)))
	if err != nil {
		return "", err
	}
	return code.text, b.addGrant(ctx, code.grantID(), &grant{
		Resource: b.resource.URI, Client: req.Client, ClientName: req.ClientName, User: who, Profile: req.Profile,
		Ends: now.Add(time.Duration(b.options.GrantDays) * 24 * time.Hour), RedirectURI: req.RedirectURI, Challenge: req.Challenge,
		MustSign: req.MustSign, Began: now, Renewal: code.seal(tokens, now.Add(codeLife)),
	})
}
