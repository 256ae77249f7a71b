package upstream

import (
	"bytes"
	"net/http"
	"regexp"
	"sync"
)

const (
	// statusClientClosed is a proxy's word for a request that it stopped waiting for.
	statusClientClosed = 499
	// wordingBytes is how much of a refusal is searched. The message comes early, and an echoed object may be long.
	wordingBytes = 8 << 10
)

// inconclusive reports whether the API's answer to a write leaves open that the write ran.
func (r *Reply) inconclusive() bool {
	switch r.Status {
	case http.StatusFound, http.StatusSeeOther:
		// Such a redirect leads to the result as often as to a sign-in page.
		return true
	case http.StatusRequestTimeout, statusClientClosed:
		// A gateway sends these while the service behind it carries on.
		return true
	}
	return r.Status >= 500 || r.keyInFlight()
}

// keyInFlight reports whether the API turned the request away because it has
// taken another copy, which may be running or may have run. No status or code is
// standard for that, so the wording decides.
func (r *Reply) keyInFlight() bool {
	switch r.Status {
	case http.StatusBadRequest, http.StatusConflict, http.StatusPreconditionFailed, http.StatusUnprocessableEntity,
		http.StatusLocked, http.StatusTooEarly, http.StatusTooManyRequests:
	default:
		return false
	}
	conflict := r.Status == http.StatusConflict
	if conflict && r.Err != nil {
		return true // the part that was lost may have said so
	}
	says := wordings()
	text := bytes.ToLower(r.Body[:min(len(r.Body), wordingBytes)])
	text = bytes.ReplaceAll(text, []byte(`\"`), nil)
	text = says.memberName.ReplaceAll(text, []byte(`"`))
	switch {
	case says.running.Match(text):
		return true
	case says.otherRequest.Match(text):
		return false
	}
	return says.taken.Match(text) || conflict && says.key.Match(text)
}

// wording holds patterns for lower-case text. They fit sentences, and codes such as KEY_IN_USE and KeyInUse.
type wording struct {
	// memberName is not wording: an ordinary refusal may echo an idempotency_key.
	memberName *regexp.Regexp
	key        *regexp.Regexp
	// running says that another copy has not finished, and taken that there has been one.
	running, taken *regexp.Regexp
	// otherRequest says that the key belongs to other arguments, so that these never ran under it.
	otherRequest *regexp.Regexp
}

var wordings = sync.OnceValue(func() wording {
	const (
		key  = `idempoten`
		busy = `(in.?(progress|flight|transit)|in.?process\b|outstanding|under.?way|being.(process|handl|execut)|` +
			`(still|already|currently).?(processing|running|pending|executing|handling)|not.(yet.)?(finish|complet)ed.yet|not.yet.(finish|complet))`
		// One request, since a limit on requests in flight is an ordinary refusal.
		request = `request([^s"][^"]{0,80})?`
		// near stays within one JSON string.
		near = `[^"]{0,120}`
		held = `(` + busy + `|concurrent|simultaneous|locked|processing|pending)`
		used = `(in.?use|already.?(been.)?(used|exist|process|seen|receiv|submit|complet)|duplicate|conflict)`
	)
	return wording{
		memberName:   regexp.MustCompile(`"[\w-]+"\s*:`),
		key:          regexp.MustCompile(key),
		running:      regexp.MustCompile(key + near + held + `|` + held + near + key + `|` + request + busy + `|` + busy + `.?((the|this|that|a|an|your).)?(\w+.)?request\b`),
		taken:        regexp.MustCompile(key + near + used + `|` + used + near + key + `|duplicate.?request|request.?(id.?)?(was.|has.|is.)?already.?(been.)?(process|used|receiv)`),
		otherRequest: regexp.MustCompile(`differ|mismatch|not.match|same.(parameters|request.data)|key.?reused`),
	}
})
