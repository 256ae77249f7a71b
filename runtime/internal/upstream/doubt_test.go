package upstream

import (
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func backendAt(t *testing.T, url string) *Backend {
	b := NewBackend(&catalog.Backend{}, Options{URL: url, Timeout: time.Minute, MaxReplyBytes: 1000, Retries: 2}, "test")
	t.Cleanup(b.Close)
	return b
}

func keyedWrite(method, target, body string) *wire.Request {
	tool := &catalog.Tool{Safety: catalog.Safety{Effect: catalog.EffectWrite}, Request: &catalog.Request{Method: method}}
	return &wire.Request{Tool: tool, Target: target, Header: http.Header{"Idempotency-Key": {"k"}}, Body: []byte(body)}
}

func TestWhichAnswersLeaveAWriteInDoubt(t *testing.T) {
	for _, c := range []struct {
		doubt  bool
		status int
		body   string
	}{
		{true, 408, ``},
		{true, 499, ``},
		{true, 500, ``},
		{true, 303, ``},
		// The codes of Stripe, PayPal, Adyen and BlueSnap, and the title in the IETF's draft.
		{true, 409, `{"error":{"code":"idempotency_key_in_use"}}`},
		{true, 409, `{"name":"RESOURCE_CONFLICT","details":[{"issue":"PREVIOUS_REQUEST_IN_PROGRESS"}]}`},
		{true, 422, `{"details":[{"issue":"DUPLICATE_REQUEST_ID"}]}`},
		{true, 409, `{"errorCode":"704","message":"request already processed or in progress"}`},
		{true, 422, `{"errorCode":"704","message":"request already processed or in progress"}`},
		{true, 409, `<error-name>REQUEST_WITH_SAME_IDEMPOTENCY_KEY_ALREADY_IN_PROGRESS</error-name>`},
		{true, 409, `{"title":"A request is outstanding for this Idempotency-Key"}`},
		{true, 409, `{"type":"idempotency_error","message":"Try again shortly."}`},
		{true, 409, `{"code":"RequestInProgress"}`},
		{true, 409, `We are already processing this request.`},
		{true, 409, `{"message":"Idempotency key in flight. Wait, and do not pick a different one."}`},
		{true, 400, `{"message":"Idempotency key \"k\" is locked"}`},
		{true, 400, `{"message":"This idempotency key has already been used"}`},
		{true, 423, `{"message":"The first request is still being processed"}`},
		{true, 425, `{"message":"The original request has not yet finished"}`},
		{true, 429, `{"message":"Concurrent use of one idempotency key"}`},

		{false, 200, `{"message":"request in progress"}`},
		{false, 409, ``},
		{false, 409, `{"message":"The payment has already been refunded"}`},
		{false, 409, `{"message":"A dispute is in progress","request_id":"r1"}`},
		{false, 409, `{"type":"invalid_request_error","message":"That name is already in use"}`},
		{false, 409, `{"message":"Version conflict","payment":{"idempotency_key":"k","status":"processing"}}`},
		{false, 409, `{"code":"idempotency_conflict","message":"The key came with a different body"}`},
		{false, 400, `{"errors":[{"code":"IDEMPOTENCY_KEY_REUSED"}]}`},
		{false, 400, `{"message":"The Idempotency-Key header is missing"}`},
		{false, 400, `{"message":"Error processing request"}`},
		{false, 402, `{"message":"Declined while the request was in progress"}`},
		{false, 422, `{"message":"The request could not be processed"}`},
		{false, 425, ``},
		{false, 429, `{"message":"Too many requests in flight"}`},
		{false, 429, `{"message":"Concurrent request limit reached"}`},
		{false, 429, `{"error":{"code":"lock_timeout"}}`},
	} {
		var requests atomic.Int32
		api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			requests.Add(1)
			w.WriteHeader(c.status)
			_, _ = io.WriteString(w, c.body)
		}))
		reply := backendAt(t, api.URL).Send(t.Context(), keyedWrite("POST", "/pay", `{}`), "")
		if reply.Doubt != c.doubt || reply.Status != c.status || requests.Load() != 1 {
			t.Errorf("%d %s: doubt is %v after %d requests (%v)", c.status, c.body, reply.Doubt, requests.Load(), reply.Err)
		}
		api.Close()
	}
}

func TestAConflictThatWasCutShortIsInDoubt(t *testing.T) {
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "100")
		w.WriteHeader(http.StatusConflict)
	}))
	defer api.Close()
	if reply := backendAt(t, api.URL).Send(t.Context(), keyedWrite("POST", "/pay", `{}`), ""); !reply.Doubt {
		t.Errorf("got %+v", reply)
	}
}

func TestAReplayedWriteWaitsForItsKey(t *testing.T) {
	var requests atomic.Int32
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if requests.Add(1) == 1 {
			http.Error(w, "idempotency_key_in_use", http.StatusConflict)
		}
	}))
	defer api.Close()
	write := keyedWrite("POST", "/pay", `{}`)
	write.Tool.Safety.Replays = true
	if reply := backendAt(t, api.URL).Send(t.Context(), write, ""); !reply.OK() || reply.Doubt {
		t.Errorf("got %+v", reply)
	}
}
