//go:build unix && interop

package chaos

import (
	"bytes"
	"net/http"
	"testing"
	"time"

	"github.com/mcpgen/mcpgen/internal/test/postgres"
	"github.com/mcpgen/mcpgen/internal/test/rig"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

func TestStoreOutage(t *testing.T) {
	db := postgres.Start(t)
	api, arrived, release := startSlowAPI(t)
	state := rig.AtURL(db.NewDatabase(t))
	s := rig.Start(t, api.url, state)
	wantReady(t, s, http.StatusOK)
	inFlight, waiting := approve(t, s, payment, "k"), approve(t, s, rig.Payment("other"), "k2")
	answered := make(chan rig.Answer, 1)
	go func() {
		answer, _ := s.Call(t.Context(), inFlight)
		answered <- answer
	}()
	<-arrived

	must(t, db.Crash())
	release()
	if answer := <-answered; answer.ID != "pay_1" {
		t.Errorf("the write that succeeded was reported as %q", answer.Text)
	}
	late := rig.Start(t, api.url, state)
	for _, replica := range []*rig.Server{s, late} {
		wantReady(t, replica, http.StatusServiceUnavailable)
		expect(t, replica, payment, fault.Internal)
		expect(t, replica, waiting, fault.Internal)
	}
	api.want(t, 1)
	expect(t, s, rig.Call{Tool: "get_payment", Arguments: `{"id":"p"}`}, "")

	must(t, db.Resume())
	for deadline := time.Now().Add(time.Minute); !bytes.Contains(s.Log(), []byte("recorded an outcome late")); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("the outcome was never recorded:\n%s", s.Log())
		}
	}
	for _, replica := range []*rig.Server{s, late} {
		wantReady(t, replica, http.StatusOK)
		if answer := expect(t, replica, inFlight, ""); !answer.Replayed {
			t.Errorf("the retry got %s", answer.Text)
		}
		expect(t, replica, waiting, "")
		if bytes.Contains(replica.Log(), []byte(db.Password)) {
			t.Error("the log shows the password")
		}
	}
	api.want(t, 3)
}

func TestConfirmsBehindPgBouncer(t *testing.T) {
	api, state := startAPI(t, paid), rig.AtURL(postgres.Start(t).StartPooler(t).NewDatabase(t))
	servers := []*rig.Server{rig.Start(t, api.url, state), rig.Start(t, api.url, state)}
	var calls []rig.Call
	for n := range 20 {
		confirm := approve(t, servers[n%2], order(n), keyOf(n))
		calls = append(calls, confirm, confirm)
	}
	for _, answer := range together(t, servers, calls) {
		if answer.ID != "pay_1" {
			t.Errorf("a confirm got %s", answer.Text)
		}
	}
	api.want(t, 20)
	wantReady(t, servers[0], http.StatusOK)
}
