package upstream

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/redact"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/memory"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
	"github.com/mcpgen/mcpgen/runtime/internal/upstream/grant"
)

const (
	maxMessage = 500
	// maxExplained is the longest error reply that is decoded to find its message.
	maxExplained = 256 << 10
)

// RequestID is the API's own name for the request, if it gave one.
func (r *Reply) RequestID() string {
	for _, name := range [...]string{"X-Request-Id", "Request-Id", "Cf-Ray"} {
		if id := r.Header[name]; len(id) > 0 {
			return spell.Clip(id[0], 200)
		}
	}
	return ""
}

// Failure explains a request that did not succeed, and says what to do next.
func Failure(reply *Reply, redactor *redact.Redactor) *fault.Error {
	e := &fault.Error{
		Code: fault.UpstreamError, Status: reply.Status, RequestID: reply.RequestID(), Retryable: reply.Transient(), Reply: reply.Body,
		RetryAfterSeconds: int(math.Ceil(reply.RetryAfter().Seconds())),
	}
	if reply.Status == 0 {
		unanswered(e, reply.Err)
	} else {
		var said string
		e.Details, said = details(reply, redactor)
		e.Message = strings.TrimSuffix(fmt.Sprintf("the API answered %d %s: %s", reply.Status, http.StatusText(reply.Status), said), ": ")
		advise(e, reply)
	}
	if reply.Doubt {
		e.Code = fault.OutcomeUnknown
	}
	return e
}

// Incomplete explains why the body of a successful reply could not be read.
func Incomplete(reply *Reply) error {
	if errors.Is(reply.Err, memory.ErrBusy) {
		return memory.Refusal()
	}
	if errors.Is(reply.Err, ErrTooLarge) {
		return fault.New(fault.ResponseTooLarge, "the API's reply is larger than this server accepts").
			Then("Ask for less: a smaller page, a narrower filter or a shorter period.")
	}
	e := &fault.Error{Code: fault.UpstreamError, Retryable: true}
	unanswered(e, reply.Err)
	return e
}

// unanswered keeps the error's own text for the log: it can hold an address or a credential.
func unanswered(e *fault.Error, cause error) {
	e.Message, e.NextStep, e.Cause = "the connection to the API failed", "Try again in a moment.", cause
	_, tokenless := errors.AsType[tokenError](cause)
	peer := "the API"
	if tokenless {
		peer, e.Message = "the API's token endpoint", "the server could not get a token for the API"
	}
	problem, remedy := tlsProblem(cause)
	switch refusal := grant.Refusal(cause); {
	case refusal != nil:
		e.Code, e.Message, e.Retryable = fault.NotAuthenticated, "the API did not issue a token to this server", false
		if slices.Contains(tokenErrors, refusal.ErrorCode) {
			e.Message += " (" + refusal.ErrorCode + ")"
		}
		e.NextStep = "Tell the user that the server's operator must check its credentials for the API."
	case problem != "":
		e.Message, e.Retryable = "TLS with "+peer+" failed, so the request was not sent: "+problem, false
		e.NextStep = "Do not retry. Tell the user that the server's operator must " + remedy + "."
	case errors.Is(cause, grant.ErrLedger):
		e.Message = grant.ErrLedger.Error()
	case errors.Is(cause, context.DeadlineExceeded) && !tokenless:
		e.Code, e.Message = fault.Timeout, "the API did not answer in time"
	}
}

// tokenErrors are the standard reasons for refusing a token. Any other text could echo a credential.
var tokenErrors = strings.Fields("invalid_request invalid_client invalid_grant unauthorized_client unsupported_grant_type invalid_scope invalid_target access_denied")

func advise(e *fault.Error, reply *Reply) {
	switch status := reply.Status; {
	case reply.StaleToken:
		e.Code, e.NextStep = fault.NotAuthenticated, "The server's token had ended, and it will get another. Repeat the call once."
	case status == http.StatusUnauthorized:
		e.Code, e.NextStep = fault.NotAuthenticated, "Do not retry. Tell the user that the credential for the API is missing, wrong or expired."
	case status == http.StatusForbidden:
		e.NextStep = "Do not retry. Tell the user that this connection is not allowed to do that."
		if strings.Contains(strings.ToLower(e.Message+reply.Header.Get("WWW-Authenticate")), "scope") {
			e.Code = fault.MissingScope
		}
	case status == http.StatusNotFound:
		e.NextStep = "Check the identifiers, with a list tool if there is one."
	case e.RetryAfterSeconds > 0:
		e.NextStep = fmt.Sprintf("Wait %d seconds, then repeat the call.", e.RetryAfterSeconds)
	case e.Retryable || status >= 500:
		e.NextStep = "The fault is on the API's side. Try again later."
	case status < 400:
		if to, err := url.Parse(reply.Header.Get("Location")); err == nil && to.Path != "" {
			e.Message += "; it points to " + spell.Clip(to.Host+to.EscapedPath(), maxMessage)
		}
		e.NextStep = "The server does not follow this redirect. Its operator may need to correct the backend URL."
	default:
		e.NextStep = "The API refused the call. Change what it objects to; the same call will fail again."
	}
}

// details returns an error reply, redacted and bounded, and the sentence in it that explains most.
func details(reply *Reply, redactor *redact.Redactor) (excerpt catalog.JSON, said string) {
	if len(bytes.TrimSpace(reply.Body)) == 0 || reply.Err != nil {
		return "", ""
	}
	body := reply.Decode().Redacted(redactor)
	if body.MediaType == result.JSON && len(body.Body) <= maxExplained {
		decoded, _ := value.Decode(body.Body)
		said = spell.Clip(explanation(decoded), maxMessage)
	}
	return body.Excerpt(), said
}

func explanation(v any) (said string) {
	switch v := v.(type) {
	case string:
		return v
	case []any:
		if len(v) > 0 {
			return explanation(v[0])
		}
	case value.Object:
		for _, name := range [...]string{"message", "detail", "error_description", "msg", "error", "errors", "title"} {
			said = cmp.Or(said, explanation(v[name]))
		}
	}
	return said
}
