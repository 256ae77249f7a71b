package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/go-json-experiment/json"
)

const (
	mockKey    = "bench-key-that-the-mock-ignores"
	smallBytes = 2549
	largeBytes = 50520
)

// mock stands in for every API. It answers at once, with bodies made beforehand, and counts.
type mock struct {
	*httptest.Server
	requests atomic.Int64
	// smallID is in the small body; firstID and lastID are at the two ends of the large one.
	smallID, firstID, lastID string
	// invented is set if the bodies are made up, and so do not follow the document.
	invented bool
}

func startMock(bodies string) (*mock, error) {
	m := new(mock)
	small, smallErr := os.ReadFile(filepath.Join(bodies, "small.json"))
	large, largeErr := os.ReadFile(filepath.Join(bodies, "large.json"))
	if err := errors.Join(smallErr, largeErr); errors.Is(err, fs.ErrNotExist) {
		m.invented, small, large = true, inventPayment(0, smallBytes), inventPage()
	} else if err != nil {
		return nil, err
	}
	type payment struct {
		ID string `json:"id"`
	}
	var one payment
	var page struct {
		Data []payment `json:"data"`
	}
	if err := errors.Join(json.Unmarshal(small, &one), json.Unmarshal(large, &page)); err != nil || one.ID == "" || len(page.Data) == 0 {
		return nil, errors.Join(fmt.Errorf("%s must hold a payment and a page of payments", bodies), err)
	}
	m.smallID, m.firstID, m.lastID = one.ID, page.Data[0].ID, page.Data[len(page.Data)-1].ID

	history, ledger := historyPages(), sync.OnceValue(func() map[string][]byte { return paymentPages(large) })
	m.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		m.requests.Add(1)
		_, _ = io.Copy(io.Discard, r.Body)
		body := small
		switch r.URL.Path {
		case "/payments":
			body = large
			if strings.Contains(r.URL.RawQuery, summedCompany) {
				body = ledger()[r.URL.Query().Get("after")]
			}
		case "/oauth/token":
			body = []byte(`{"access_token":"` + mockKey + `","token_type":"bearer"}`)
		case "/oauth/userinfo":
			body = []byte(`{"sub":"bench"}`)
		case whatshotBase + "/capabilities":
			body = []byte(capabilities)
		case whatshotBase + "/history/search":
			body = history[r.URL.Query().Get("cursor")]
		}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Content-Length", strconv.Itoa(len(body)))
		_, _ = w.Write(body)
	}))
	return m, nil
}

// inventPayment has exactly size bytes, in many short members as a real one does.
func inventPayment(id, size int) []byte {
	const closing = `,"note":""}`
	text := fmt.Appendf(nil, `{"id":"pay_invented%04d","status":"paid"`, id)
	for i := 0; ; i++ {
		members := fmt.Sprintf(`,"amount_%[1]d":%[1]d.25,"settled_%[1]d":true,"party_%[1]d":{"name":"Customer number %[1]d","since":"2024-05-01T05:00:00.401Z"}`, i)
		if room := size - len(text) - len(closing); room < len(members) {
			return fmt.Appendf(text, `,"note":%q}`, strings.Repeat("x", room))
		}
		text = append(text, members...)
	}
}

func inventPage() []byte {
	const payments, closing = 20, `],"page_info":{"has_next_page":false}}`
	text := []byte(`{"data":[`)
	for id := 1; id < payments; id++ {
		text = append(append(text, inventPayment(id, largeBytes/payments)...), ',')
	}
	text = append(text, inventPayment(payments, largeBytes-len(text)-len(closing))...)
	return append(text, closing...)
}
