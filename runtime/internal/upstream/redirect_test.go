package upstream

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"sync/atomic"
	"testing"

	origins "github.com/mcpgen/mcpgen/internal/origin"
	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func TestWhichRedirectsAWriteFollows(t *testing.T) {
	routine, approved := catalog.Safety{Effect: catalog.EffectWrite}, catalog.Safety{Effect: catalog.EffectWrite, Consequential: true}
	for _, c := range []struct {
		safety    catalog.Safety
		status    int
		to        string
		declared  []int
		sent      int32
		ok, doubt bool
	}{
		{approved, 307, "/pay/", nil, 2, true, false},
		{approved, 307, "/pay/?amount=9", nil, 1, false, true},
		{approved, 307, "/pay", nil, 1, false, true},
		{approved, 307, "https://127.0.0.1/pay", nil, 1, false, false},
		{approved, 308, "/v2/pay", nil, 1, false, false},
		{approved, 307, "/receipt", []int{307}, 1, false, true},
		{approved, 303, "/receipt", []int{303}, 1, true, false},
		{approved, 303, "/receipt", nil, 1, false, true},
		{routine, 308, "/v2/pay", nil, 2, true, false},
		{routine, 307, "/receipt", nil, 1, false, true},
		{routine, 301, "/pay/", []int{301}, 1, false, false},
	} {
		var sent atomic.Int32
		api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if sent.Add(1) == 1 {
				http.Redirect(w, r, c.to, c.status)
			} else if r.Method != http.MethodPost || r.ContentLength != 2 {
				w.WriteHeader(http.StatusBadRequest)
			}
		}))
		tool := &catalog.Tool{Safety: c.safety, Request: &catalog.Request{Method: http.MethodPost, Redirects: c.declared}}
		reply := backendAt(t, api.URL).Send(t.Context(), &wire.Request{Tool: tool, Target: "/pay", Body: []byte("{}")}, "")
		if sent.Load() != c.sent || reply.OK() != c.ok || reply.Doubt != c.doubt {
			t.Errorf("%d to %s: sent %d, got %+v", c.status, c.to, sent.Load(), reply)
		}
		api.Close()
	}
}

func TestAWriteNeverReturnsToAnAddress(t *testing.T) {
	var paid atomic.Int32
	// The handler does its work and then redirects, and the router corrects that address.
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/pay" {
			paid.Add(1)
			http.Redirect(w, r, "/pay/", http.StatusTemporaryRedirect)
		} else {
			http.Redirect(w, r, "/pay", http.StatusPermanentRedirect)
		}
	}))
	defer api.Close()
	tool := &catalog.Tool{Safety: catalog.Safety{Effect: catalog.EffectWrite, Consequential: true}, Request: &catalog.Request{Method: http.MethodPost}}
	reply := backendAt(t, api.URL).Send(t.Context(), &wire.Request{Tool: tool, Target: "/pay", Body: []byte("{}")}, "")
	if paid.Load() != 1 || !reply.Doubt {
		t.Errorf("paid %d times, and got %+v", paid.Load(), reply)
	}
}

func TestADownloadIsFollowedWithNothingOfTheCall(t *testing.T) {
	var fetched atomic.Int32
	store := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fetched.Add(1)
		for name := range r.Header {
			if name != "User-Agent" && name != "Accept-Encoding" {
				t.Errorf("the store got %s", name)
			}
		}
		w.Header().Set("Content-Type", r.URL.Query().Get("type"))
		_, _ = w.Write([]byte("file"))
	}))
	defer store.Close()
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, store.URL+"/f?"+r.URL.RawQuery, http.StatusFound)
	}))
	defer api.Close()
	b := backendAt(t, api.URL)
	tool := &catalog.Tool{Safety: catalog.Safety{Effect: catalog.EffectRead}, Request: &catalog.Request{Method: http.MethodGet, Accept: "application/zip"}}
	for mediaType, want := range map[string]bool{"application/zip": true, "text/html": false} {
		header := http.Header{"Authorization": {"Bearer key"}, "X-Intent": {"why"}, "Cookie": {"a=b"}}
		if reply := b.Send(t.Context(), &wire.Request{Tool: tool, Target: "/export?type=" + mediaType, Header: header}, ""); reply.OK() != want || want && string(reply.Body) != "file" {
			t.Errorf("%s: got %+v", mediaType, reply)
		}
	}

	// These two requests are never sent: they stand for ones that were redirected to the store.
	plain, secure := httptest.NewRequest(http.MethodGet, "http://api.invalid/", nil), httptest.NewRequest(http.MethodGet, "https://api.invalid/", nil)
	to, _ := url.Parse(store.URL)
	before := fetched.Load()
	if b.download(plain, to, origins.IsPublic) != nil || b.download(secure, to, netip.Addr.IsLoopback) != nil || fetched.Load() != before {
		t.Error("a public API reached loopback, or https led to http")
	}
}
