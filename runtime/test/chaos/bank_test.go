//go:build unix && interop

package chaos

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
)

// bank is an API that pays for every request that it accepts, whatever its key,
// and that fails before or after paying as its seed decides.
type bank struct {
	mu       sync.Mutex
	accounts []account
}

// account is what the bank knows of one payment.
type account struct {
	requests, paid int
	key            string
}

func (b *bank) account(n int) account {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.accounts[n]
}

func receipt(n int) string { return "pay_" + strconv.Itoa(n) }

func hang(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

// failures each befall one request in 200.
var failures = []struct {
	pays   bool
	answer http.HandlerFunc
}{
	{true, reset}, {false, reset},
	{true, hang}, {false, hang},
	{true, reply(500, `{}`)}, {false, reply(500, `{}`)},
	{false, reply(429, `{}`)}, {false, reply(429, `{}`)},
	{false, reply(422, `{}`)}, {false, reply(422, `{}`)},
}

func (b *bank) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var body struct {
		N int `json:"reference,string"`
	}
	if err := json.UnmarshalRead(r.Body, &body); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest) // its sender was killed
		return
	}
	b.mu.Lock()
	a := &b.accounts[body.N]
	a.requests, a.key = a.requests+1, r.Header.Get("Idempotency-Key")
	dice := rand.New(rand.NewPCG(*seed, uint64(body.N)<<16|uint64(a.requests)))
	pays, answer := true, reply(200, fmt.Sprintf(`{"id":%q}`, receipt(body.N)))
	if roll := dice.IntN(200); roll < len(failures) {
		pays, answer = failures[roll].pays, failures[roll].answer
	}
	if pays {
		a.paid++
	}
	b.mu.Unlock()
	time.Sleep(time.Duration(dice.IntN(20)) * time.Millisecond)
	answer(w, r)
}
