//go:build unix

package chaos

import (
	"bytes"
	"context"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/mcpgen/mcpgen/internal/test/rig"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

var payment = rig.Payment("rent")

func TestNothingIsSentUntilConfirmed(t *testing.T) {
	t.Parallel()
	api := startAPI(t, paid)
	s := rig.Start(t, api.url, rig.InFolder(t.TempDir()))
	mistaken := expect(t, s, rig.Call{Tool: "refund_payment", Arguments: `{"id":"p","amount":5}`}, fault.InvalidInput)
	if !strings.Contains(mistaken.Text, "partial_amount") {
		t.Errorf("the nearest name is missing: %s", mistaken.Text)
	}
	refund := rig.Call{Tool: "refund_payment", Arguments: `{"id":"p","partial_amount":5}`}
	preview := expect(t, s, refund, "")
	if want := `{"method":"POST","url":"` + api.url + `/payments/p/refund","body":{"partial_amount":5}}`; !strings.Contains(preview.Text, want) {
		t.Errorf("the preview lacks %s: %s", want, preview.Text)
	}
	expect(t, s, rig.Call{Tool: refund.Tool, Arguments: `{"id":"p"}`}.Confirmed(preview.Token, "k"), fault.ConfirmationInvalid)
	api.want(t, 0)
	expect(t, s, refund.Confirmed(preview.Token, "k"), "")
	api.want(t, 1)
}

func TestConcurrentConfirmsSendOnce(t *testing.T) {
	t.Parallel()
	api := startAPI(t, func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(100 * time.Millisecond) // so that the others find it running
		paid(w, r)
	})
	state := rig.InFolder(t.TempDir())
	servers := []*rig.Server{rig.Start(t, api.url, state), rig.Start(t, api.url, state)}
	replays := 0
	for _, answer := range together(t, servers, slices.Repeat([]rig.Call{approve(t, servers[0], payment, "k")}, 32)) {
		if answer.ID != "pay_1" {
			t.Errorf("a confirm got %s", answer.Text)
		}
		if answer.Replayed {
			replays++
		}
	}
	api.want(t, 1)
	if replays != 31 {
		t.Errorf("%d answers are marked as replays, want 31", replays)
	}
}

func TestConcurrentConfirmsKeepToACap(t *testing.T) {
	t.Parallel()
	api, state := startAPI(t, paid), rig.InFolder(t.TempDir())
	servers := []*rig.Server{rig.Start(t, api.url, state), rig.Start(t, api.url, state)}
	var calls []rig.Call
	for i := range 32 {
		calls = append(calls, approve(t, servers[0], rig.Call{Tool: "create_payout", Arguments: `{"amount":0.1}`}, strconv.Itoa(i)))
	}
	codes := map[fault.Code]int{}
	for _, answer := range together(t, servers, calls) {
		codes[answer.Code()]++
	}
	api.want(t, 10)
	if codes[""] != 10 || codes[fault.LimitExceeded] != 22 {
		t.Errorf("the codes are %v", codes)
	}
}

func TestKilledInFlight(t *testing.T) {
	t.Parallel()
	api, arrived, release := startSlowAPI(t)
	s := rig.Start(t, api.url, rig.InFolder(t.TempDir()))
	confirm := approve(t, s, payment, "k")
	go func() { _, _ = s.Call(t.Context(), confirm) }()
	<-arrived
	s.Kill()
	release()
	if err := s.Start(); err != nil {
		t.Fatal(err)
	}
	expect(t, s, confirm, fault.OutcomeUnknown)
	preview := expect(t, s, payment, "")
	api.want(t, 1)
	if !strings.Contains(preview.Warning, "unknown") {
		t.Errorf("the new preview does not warn: %s", preview.Text)
	}
	expect(t, s, payment.Confirmed(preview.Token, "k2"), "")
	api.want(t, 2)
}

// Over HTTP/1, net/http would resend by itself on a connection that it has used before.
func TestDroppedConnectionIsNotResent(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]rig.Call{
		"with a body":       payment,
		"without a body":    {Tool: "capture_payment", Arguments: `{"id":"p"}`},
		"a GET that writes": {Tool: "void_payment", Arguments: `{"id":"p"}`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			api := startAPI(t, func(w http.ResponseWriter, r *http.Request) {
				if strings.Contains(r.URL.Path, "warm") {
					paid(w, r)
				} else {
					reset(w, r)
				}
			})
			s := rig.Start(t, api.url, rig.InFolder(t.TempDir()))
			expect(t, s, rig.Call{Tool: "get_payment", Arguments: `{"id":"warm"}`}, "")
			expect(t, s, approve(t, s, rig.Call{Tool: "capture_payment", Arguments: `{"id":"warm"}`}, "warm"), "")
			confirm := approve(t, s, c, "k")
			expect(t, s, confirm, fault.OutcomeUnknown)
			expect(t, s, confirm, fault.OutcomeUnknown)
			api.want(t, 3)
		})
	}
}

func TestWhatTheAPIAnswers(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		name   string
		answer http.HandlerFunc
		code   fault.Code
		text   string
		// requests is the count after the same confirm has been made twice.
		requests int64
	}{
		{"a 422 frees the key", reply(422, `{"message":"card expired"}`), fault.UpstreamError, `"status":422`, 2},
		{"a 503 is unknown", reply(503, `{}`), fault.OutcomeUnknown, `"status":503`, 1},
		{"a 408 is unknown", reply(408, `{}`), fault.OutcomeUnknown, `"status":408`, 1},
		{"a key in flight is unknown", reply(409, `{"code":"idempotency_key_in_use"}`), fault.OutcomeUnknown, `"status":409`, 1},
		{"another 409 frees the key", reply(409, `{"code":"already_refunded"}`), fault.UpstreamError, `"status":409`, 2},
		{"broken JSON is a success", reply(200, `{"id":`), "", `{"id":`, 1},
		{"too long a reply is a success", reply(200, `"`+strings.Repeat("a", 5000)+`"`), "", `"executed":true`, 1},
		{"Retry-After is passed on, not acted on", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusTooManyRequests)
		}, fault.UpstreamError, `"retry_after_seconds":1`, 2},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			api := startAPI(t, test.answer)
			s := rig.Start(t, api.url, rig.InFolder(t.TempDir()), "PAY_MCP_BACKEND_MAX_REPLY_BYTES=4000")
			confirm := approve(t, s, payment, "k")
			if answer := expect(t, s, confirm, test.code); !strings.Contains(answer.Text, test.text) {
				t.Errorf("the answer lacks %s: %s", test.text, answer.Text)
			}
			expect(t, s, confirm, test.code)
			api.want(t, test.requests)
		})
	}
}

func TestTimeoutIsUnknown(t *testing.T) {
	t.Parallel()
	api, arrived, _ := startSlowAPI(t)
	s := rig.Start(t, api.url, rig.InFolder(t.TempDir()), "PAY_MCP_BACKEND_TIMEOUT_SECONDS=1")
	confirm := approve(t, s, payment, "k")
	expect(t, s, confirm, fault.OutcomeUnknown)
	expect(t, s, confirm, fault.OutcomeUnknown)
	<-arrived
	api.want(t, 1)
}

func TestWriteOutlivesItsClientAndSIGTERM(t *testing.T) {
	t.Parallel()
	for name, clientLeaves := range map[string]bool{"the client waits": false, "the client leaves": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			api, arrived, release := startSlowAPI(t)
			s := rig.Start(t, api.url, rig.InFolder(t.TempDir()))
			confirm, answered := approve(t, s, payment, "k"), make(chan rig.Answer, 1)
			ctx, leave := context.WithCancel(t.Context())
			defer leave()
			go func() {
				answer, _ := s.Call(ctx, confirm)
				answered <- answer
			}()
			<-arrived
			if clientLeaves {
				leave()
			}
			time.AfterFunc(300*time.Millisecond, release) // a server that does not wait is gone by then
			if err := s.Stop(syscall.SIGTERM); err != nil {
				t.Fatalf("the server ended with %v", err)
			}
			if answer := <-answered; !clientLeaves && answer.ID != "pay_1" {
				t.Errorf("the client got %q", answer.Text)
			}
			if err := s.Start(); err != nil {
				t.Fatal(err)
			}
			if answer := expect(t, s, confirm, ""); !answer.Replayed || answer.ID != "pay_1" {
				t.Errorf("the result was not stored: %s", answer.Text)
			}
			api.want(t, 1)
		})
	}
}

func TestNoSecretIsKeptAndNoArgumentIsLogged(t *testing.T) {
	t.Parallel()
	const created, credential, argument = "fresh-key-0123456789", "own-key-0123456789", "private-reference"
	api := startAPI(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/api-keys" {
			reply(200, `{"id":"key_1","key":"`+created+`"}`)(w, r)
		} else {
			reply(422, `{"message":"bad key `+credential+`"}`)(w, r)
		}
	})
	dir := t.TempDir()
	s := rig.Start(t, api.url, rig.InFolder(dir), "PAY_MCP_BACKEND_API_KEY="+credential)
	confirm := approve(t, s, rig.Call{Tool: "create_api_key", Arguments: `{}`}, "k")
	first, again := expect(t, s, confirm, ""), expect(t, s, confirm, "")
	if !strings.Contains(first.Text, created) || strings.Contains(again.Text, created) {
		t.Errorf("the secret must be shown once: %s, then %s", first.Text, again.Text)
	}
	expect(t, s, approve(t, s, rig.Payment(argument), "k"), fault.UpstreamError)
	kept := s.Log()
	if bytes.Contains(kept, []byte(argument)) {
		t.Error("the log holds an argument, which only the record may")
	}
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	for _, file := range files {
		content, _ := os.ReadFile(file)
		kept = append(kept, content...)
		if info, err := os.Stat(file); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("others can read %s", file)
		}
	}
	for text, want := range map[string]bool{"key_1": true, "bad key": true, created: false, credential: false, argument: true} {
		if bytes.Contains(kept, []byte(text)) != want {
			t.Errorf("whether %q is kept: got %v", text, !want)
		}
	}
}

func TestAServerThatLosesItsLedgerStops(t *testing.T) {
	t.Parallel()
	for name, file := range map[string]string{"the folder": "", "the database": "ledger.db", "the log": "ledger.db-wal"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			api, dir := startAPI(t, paid), filepath.Join(t.TempDir(), "state")
			s := rig.Start(t, api.url, rig.InFolder(dir))
			confirm := approve(t, s, payment, "k")
			wantReady(t, s, http.StatusOK)
			must(t, os.RemoveAll(filepath.Join(dir, file)))
			expect(t, s, confirm, fault.Internal)
			wantReady(t, s, http.StatusServiceUnavailable)
			api.want(t, 0)
			expect(t, s, rig.Call{Tool: "get_payment", Arguments: `{"id":"p"}`}, "")
		})
	}
}

// A client gives up on a frozen replica, and hears from another that the API refused the call.
func TestAnAbandonedCopyDoesNotRunAfterARefusal(t *testing.T) {
	t.Parallel()
	var funded atomic.Bool
	api, state := startAPI(t, func(w http.ResponseWriter, r *http.Request) {
		if funded.Swap(true) {
			paid(w, r)
		} else {
			reply(http.StatusPaymentRequired, `{}`)(w, r)
		}
	}), rig.InFolder(t.TempDir())
	frozen, other := rig.Start(t, api.url, state), rig.Start(t, api.url, state)
	confirm := approve(t, other, payment, "k")
	expect(t, frozen, payment, "") // so that it has opened the ledger

	must(t, frozen.Process().Signal(syscall.SIGSTOP))
	_, err := syscall.Wait4(frozen.Process().Pid, nil, syscall.WUNTRACED, nil) // the signal takes a moment
	must(t, err)
	briefly, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if answer, err := frozen.Call(briefly, confirm); err == nil {
		t.Fatalf("a frozen replica answered %s", answer.Text)
	}
	expect(t, other, confirm, fault.UpstreamError)
	must(t, frozen.Process().Signal(syscall.SIGCONT))
	wantReady(t, frozen, http.StatusOK)
	must(t, frozen.Stop(syscall.SIGTERM)) // it finishes its calls first
	api.want(t, 1)

	if expect(t, other, confirm, "").Replayed {
		t.Error("a caller who stays cannot try again")
	}
}
