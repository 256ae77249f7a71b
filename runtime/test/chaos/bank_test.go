//go:build unix && interop

package chaos

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/internal/test/rig"
)

// bank is an API that pays for every request that it accepts, whatever its key,
// and that fails before or after paying as its seed decides.
type bank struct {
	mu       sync.Mutex
	accounts []account
	// credentials are the API keys that it has seen, and seen counts requests by protocol and failure.
	credentials map[string]bool
	seen        map[string]int
}

// account is what the bank knows of one payment.
type account struct {
	requests, paid int
	keys           []string
}

func newBank(accounts int) *bank {
	return &bank{accounts: make([]account, accounts), credentials: map[string]bool{}, seen: map[string]int{}}
}

func (b *bank) account(n int) account {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.accounts[n]
}

func receipt(n int) string { return "pay_" + strconv.Itoa(n) }

func hang(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

// abort resets the stream of an HTTP/2 request, and drops the connection of an HTTP/1 one.
func abort(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

// failures each befall one request in 200.
var failures = []struct {
	name   string
	pays   bool
	answer http.HandlerFunc
}{
	{"reset", true, abort}, {"reset", true, abort}, {"reset", true, abort}, {"reset", false, abort},
	{"hang", true, hang}, {"hang", false, hang},
	{"500", true, reply(500, `{}`)}, {"500", false, reply(500, `{}`)},
	{"408", true, reply(408, `{}`)}, {"408", true, reply(408, `{}`)},
	{"499", true, reply(499, `{}`)}, {"499", true, reply(499, `{}`)},
	{"409", true, reply(409, `{"code":"idempotency_key_in_use"}`)},
	{"429", false, reply(429, `{}`)}, {"429", false, reply(429, `{}`)},
	{"422", false, reply(422, `{}`)}, {"422", false, reply(422, `{}`)},
}

// order is the call that makes payment n. Each is an action of its own, and half have no body.
func order(n int) rig.Call {
	switch n % 4 {
	case 1:
		return rig.Call{Tool: "capture_payment", Arguments: fmt.Sprintf(`{"id":"%d"}`, n)}
	case 3:
		return rig.Call{Tool: "void_payment", Arguments: fmt.Sprintf(`{"id":"%d"}`, n)}
	}
	return rig.Call{Tool: "create_payment", Arguments: fmt.Sprintf(`{"reference":"%d","amount":%d}`, n, n+1)}
}

// numberOf is the n of the order that a request came from.
func numberOf(r *http.Request) (int, error) {
	if segments := strings.Split(r.URL.Path, "/"); len(segments) > 2 {
		return strconv.Atoi(segments[2])
	}
	var body struct {
		N int `json:"reference,string"`
	}
	err := json.UnmarshalRead(r.Body, &body)
	return body.N, err
}

func (b *bank) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	n, err := numberOf(r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest) // its sender was killed
		return
	}
	b.mu.Lock()
	a := &b.accounts[n]
	a.requests++
	if key := r.Header.Get("Idempotency-Key"); !slices.Contains(a.keys, key) {
		a.keys = append(a.keys, key)
	}
	b.credentials[r.Header.Get("Authorization")] = true
	b.seen[r.Proto]++
	dice := rand.New(rand.NewPCG(*seed, uint64(n)<<16|uint64(a.requests)))
	pays, answer := true, reply(200, fmt.Sprintf(`{"id":%q}`, receipt(n)))
	if roll := dice.IntN(200); roll < len(failures) {
		pays, answer = failures[roll].pays, failures[roll].answer
		b.seen[r.Proto+" "+failures[roll].name]++
	}
	if pays {
		a.paid++
	}
	b.mu.Unlock()
	time.Sleep(time.Duration(dice.IntN(20)) * time.Millisecond)
	answer(w, r)
}
