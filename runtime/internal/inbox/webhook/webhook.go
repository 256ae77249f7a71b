// Package webhook announces new requests in a form that Slack accepts.
package webhook

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

const (
	maxQueued = 256
	attempts  = 3
	timeout   = 10 * time.Second
	// closeWait is how long a stopping server tries to send what is queued.
	closeWait = 3 * time.Second
)

// Webhook posts one message at a time, apart from the calls.
type Webhook struct {
	// address is a secret.
	address, title string
	log            *slog.Logger
	client         *http.Client

	queue         chan announcement
	closing, done chan struct{}
	cancel        context.CancelFunc
}

type announcement struct {
	request ledger.Approval
	page    string
}

// Start returns a webhook that must be closed.
func Start(address, title string, log *slog.Logger) *Webhook {
	ctx, cancel := context.WithCancel(context.Background())
	h := &Webhook{
		address: address, title: title, log: log,
		client: &http.Client{Timeout: timeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }},
		queue:  make(chan announcement, maxQueued), closing: make(chan struct{}), done: make(chan struct{}), cancel: cancel,
	}
	go h.run(ctx)
	return h
}

// Announce never waits. The page is empty if the request can be decided only at a terminal.
func (h *Webhook) Announce(request ledger.Approval, page string) {
	select {
	case h.queue <- announcement{request, page}:
	default:
		h.log.Error("a request was not announced", "request", request.ID, "error", "the webhook is too far behind")
	}
}

// Close sends what is queued, for a short while.
func (h *Webhook) Close() {
	close(h.closing)
	giveUp := time.AfterFunc(closeWait, h.cancel)
	<-h.done
	giveUp.Stop()
	h.cancel()
}

func (h *Webhook) run(ctx context.Context) {
	defer close(h.done)
	for {
		select {
		case a := <-h.queue:
			if err := h.deliver(ctx, message(h.title, a)); err != nil {
				h.log.Error("a request was not announced", "request", a.request.ID, "error", err)
			}
		case <-h.closing:
			if len(h.queue) == 0 {
				return
			}
		}
	}
}

func (h *Webhook) deliver(ctx context.Context, body []byte) error {
	for attempt := 1; ; attempt++ {
		retryIn, err := h.post(ctx, body)
		if retryIn == 0 || attempt == attempts {
			return err
		}
		select {
		case <-time.After(retryIn):
		case <-ctx.Done():
			return err
		}
	}
}

// post returns a wait if it is worth trying again. Its error does not hold the address.
func (h *Webhook) post(ctx context.Context, body []byte) (retryIn time.Duration, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, h.address, bytes.NewReader(body))
	if err != nil {
		return 0, errors.Unwrap(err)
	}
	request.Header.Set("Content-Type", "application/json")
	reply, err := h.client.Do(request)
	if failure, failed := errors.AsType[*url.Error](err); failed {
		return time.Second, failure.Err
	}
	defer reply.Body.Close()
	if reply.StatusCode < http.StatusMultipleChoices {
		return 0, nil
	}
	if reply.StatusCode == http.StatusTooManyRequests || reply.StatusCode >= http.StatusInternalServerError {
		seconds, _ := strconv.Atoi(reply.Header.Get("Retry-After"))
		retryIn = time.Duration(min(max(seconds, 1), 60)) * time.Second
	}
	return retryIn, fmt.Errorf("the webhook answered %d", reply.StatusCode)
}
