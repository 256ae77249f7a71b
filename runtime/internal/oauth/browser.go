package oauth

import (
	"crypto/rand"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// What a browser's cookies say of its sign-ins.
const (
	// finishedLife is how long a browser knows that a sign-in is over.
	finishedLife = time.Hour
	// spent takes the place of a sign-in's cookie once the API has answered.
	spent = "spent"

	expired  = "this sign-in has expired, as each step must be done within 10 minutes"
	noCookie = "this browser does not have the sign-in's cookie. The sign-in was started in another browser, or cookies were cleared or are blocked"
)

func cannotContinue(why string) error { return &problem{http.StatusForbidden, "access_denied", why} }

// markBrowser ties a consent form to the browser that is shown it. Each form has
// its own cookie, since tabs that open at once would overwrite a shared one.
func (b *broker) markBrowser(w http.ResponseWriter, req *request) {
	req.Form = rand.Text()
	b.cookies.Set(w, req.Form, "shown", stepLife)
}

// checkBrowser refuses an answer that could not lead to a finished sign-in, before the user is sent to the API.
func (b *broker) checkBrowser(r *http.Request, req *request) error {
	// A proxy may change Host, but Origin is what the browser shows.
	shown, _ := url.Parse(r.Header.Get("Origin"))
	public, _ := url.Parse(b.resource.Origin)
	switch {
	case shown != nil && shown.Host != "" && !strings.EqualFold(shown.Hostname(), public.Hostname()):
		return cannotContinue("this page was opened at " + shown.Host + ", but the API will answer at " + public.Host +
			". Give your application the address " + b.resource.URI)
	case b.now().After(req.Expires):
		return cannotContinue(expired)
	case b.cookies.Get(r, req.Form) == "":
		return cannotContinue(noCookie)
	}
	return nil
}

// newState names a sign-in at the API. It holds the deadline, so that a late answer can be told from a lost
// cookie after the browser has dropped that cookie. The cookie is sealed to the state, so the deadline cannot be moved.
func newState(expires time.Time) string {
	return rand.Text() + "_" + strconv.FormatInt(expires.Unix(), 10)
}

func (b *broker) hasExpired(state string) bool {
	_, deadline, _ := strings.Cut(state, "_")
	seconds, err := strconv.ParseInt(deadline, 10, 64)
	return err == nil && b.now().Unix() > seconds
}

func (req *request) finishedCookie() string {
	return "done_" + digest(req.Client + " " + req.Challenge + " " + req.State)[:22]
}

func (b *broker) markFinished(w http.ResponseWriter, req *request) {
	b.cookies.Set(w, req.finishedCookie(), "yes", finishedLife)
}

// showFinished answers a browser that has gone back to a request which it has finished. Its Deny would end nothing.
func (b *broker) showFinished(w http.ResponseWriter, r *http.Request, req *request) bool {
	finished := b.cookies.Get(r, req.finishedCookie()) != ""
	if finished {
		b.show(w, http.StatusOK, "finished", nil)
	}
	return finished
}
