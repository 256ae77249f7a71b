package inbox

import "net/http"

// Problem is a page that says only why a person cannot go on.
type Problem struct {
	Status        int
	Heading, Text string
}

// ForeignForm answers a post that no page of this session sent.
var ForeignForm = Problem{
	http.StatusForbidden, "That form was not accepted",
	"Nothing was changed. The form is from another site or an earlier session. Open the request again.",
}

// notYours does not say whether the request exists.
var notYours = Problem{
	http.StatusNotFound, "This request is not in your inbox",
	"You can see your own requests, and those that your groups approve. This one belongs to someone else, or no longer exists.",
}

// Tell answers with a problem.
func (p *Pages) Tell(w http.ResponseWriter, v *Visit, problem Problem) {
	p.Show(w, problem.Status, "problem", v, problem)
}

// Fail answers with the server's own trouble, whose details only the log gets.
func (p *Pages) Fail(w http.ResponseWriter, r *http.Request, err error) {
	if r.Context().Err() == nil { // else the browser has merely left
		p.Log.Error("the approval pages are unavailable", "error", err)
	}
	p.Tell(w, nil, Problem{http.StatusServiceUnavailable, "The server cannot do this now", "Try again shortly. The server's log has the reason."})
}
