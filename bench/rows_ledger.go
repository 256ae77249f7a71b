package main

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

const payoutTool = "create_payout"

// ledgerRows time what grows with use, each on a small input and on a large one.
func (l *lab) ledgerRows() []*row {
	return slices.Concat([]*row{l.capRow()}, l.inboxRows(), l.recordRows(), l.planRows(), []*row{l.pagingRow()})
}

func counted(count int, noun string) string {
	whole, _, _ := strings.Cut(number(float64(count)), ".")
	if count != 1 {
		noun += "s"
	}
	return whole + " " + noun
}

// payouts is a server with one capped tool. It keeps its ledger in the folder of its name.
func (l *lab) payouts(name string, prepare func() error, env ...string) *server {
	s := l.generated(name, prepare, l.onPayouts("serve"), env...)
	plain := s.command
	s.command = func(port string) ([]string, []string) {
		argv, env := plain(port)
		return append(argv, "--state-dir", l.path("state", name)), env
	}
	return s
}

func (l *lab) onPayouts(words ...string) []string {
	return slices.Concat([]string{l.bin("mcpgen")}, words, []string{"-c", l.source("testdata", "payouts", "mcpgen.yaml")})
}

var byToken = []string{"PAYOUTS_MCP_SERVER_APPROVAL=token", "PAYOUTS_MCP_BACKEND_API_KEY=" + mockKey}

func payout(amount int) object {
	return object{"recipient": "acct_" + rand.Text(), "amount": amount, "currency": "eur"}
}

// confirmation returns the arguments that confirm what a call previews.
func (c *conn) confirmation(tool string, arguments object) (object, error) {
	preview, err := c.call(tool, arguments, "")
	token := tokenInPreview.FindSubmatch(preview)
	if token == nil {
		return nil, errors.Join(err, fmt.Errorf("there is no confirmation token: %.300s", preview))
	}
	return object{"mcp_confirmation_token": string(token[1]), "idempotency_key": rand.Text()}, nil
}

// meanMillis is the mean elapsed time of some work.
func meanMillis(times int, work func() error) (sample, error) {
	begin := time.Now()
	for range times {
		if err := work(); err != nil {
			return sample{}, err
		}
	}
	return sample{value: time.Since(begin).Seconds() * 1000 / float64(times)}, nil
}

// session opens one session on stdio, when it is first needed.
func (l *lab) session(s *server) func() (*conn, error) {
	return sync.OnceValues(func() (*conn, error) {
		c, _, err := l.dialStdio(s, classic)
		return c, err
	})
}

func (l *lab) capRow() *row {
	const perDay = 1_000_000_000
	with := func(attempts int) *entrant {
		name := counted(attempts, "attempt")
		dial := l.session(l.payouts(name, func() error { return l.seedLedger(l.path("state", name), l.addAttempts(attempts)) }, byToken...))
		return enter(name, ours, warmed(func() (sample, error) {
			c, err := dial()
			if err != nil {
				return sample{}, err
			}
			// This amount fits unless the ledger's attempts are counted.
			if _, err := c.call(payoutTool, payout(perDay-attempts), ""); err == nil || !strings.Contains(err.Error(), "limit_exceeded") {
				return sample{}, errors.Join(errors.New("the cap let too much pass"), err)
			}
			return meanMillis(20, func() error {
				arguments := payout(5)
				confirming, err := c.confirmation(payoutTool, arguments)
				if err != nil {
					return err
				}
				maps.Copy(arguments, confirming)
				_, err = c.call(payoutTool, arguments, l.mock.smallID)
				return err
			})
		}))
	}
	return compared("ledger-cap", "Prepare and confirm under a user's and a server's cap", "ms", with(100), with(100_000))
}

// inboxRows have each of ten users make a tenth of the requests.
func (l *lab) inboxRows() []*row {
	const users, credential = 10, "bench-credential-of-an-approver"
	type inbox struct{ url, oneRequest, cookie string }
	fill := func(name string, requests int) (in inbox, err error) {
		s := l.payouts(name, func() error { return nil }, "PAYOUTS_MCP_SERVER_AUTH_MODE=bearer_passthrough", "PAYOUTS_MCP_APPROVALS_APPROVERS=ann:"+credential)
		if err := l.listen(s); err != nil {
			return in, err
		}
		var asking errgroup.Group
		for user := range users {
			asking.Go(func() error {
				c, err := dialHTTP(s.url+"/mcp", classic, mockKey+strconv.Itoa(user))
				for i := 0; i < requests/users && err == nil; i++ {
					_, err = c.call(payoutTool, payout(5), "approval_id")
				}
				return err
			})
		}
		if err := asking.Wait(); err != nil {
			return in, err
		}
		in.url = s.url + "/approvals"
		reply, err := client.PostForm(in.url+"/sign-in", url.Values{"name": {"ann"}, "credential": {credential}})
		if err != nil {
			return in, err
		}
		in.cookie, _, _ = strings.Cut(reply.Header.Get("Set-Cookie"), ";")
		var page bytes.Buffer
		_, err = fetch(http.MethodGet, in.url, http.Header{"Cookie": {in.cookie}}, nil, &page)
		in.oneRequest = regexp.MustCompile(`/[0-9a-z]{24}\b`).FindString(page.String())
		return in, errors.Join(err, reply.Body.Close())
	}
	waiting, closed, request := "Waiting", "No request has been closed", "What is sent"
	entrants := map[string][]*entrant{}
	for _, requests := range []int{users, 10_000} {
		name := counted(requests, "request")
		filled := sync.OnceValues(func() (inbox, error) { return fill(name, requests) })
		for _, want := range []string{waiting, closed, request} {
			entrants[want] = append(entrants[want], enter(name, ours, warmed(func() (sample, error) {
				in, err := filled()
				if err != nil {
					return sample{}, err
				}
				var page bytes.Buffer
				address := in.url + map[string]string{closed: "?closed", request: in.oneRequest}[want]
				return meanMillis(20, func() error {
					_, err := fetch(http.MethodGet, address, http.Header{"Cookie": {in.cookie}}, nil, &page)
					return errors.Join(err, holds(page.Bytes(), want))
				})
			})))
		}
	}
	of := func(name, title, want string) *row {
		return compared(name, title, "ms", entrants[want][0], entrants[want][1])
	}
	return []*row{
		of("ledger-inbox", "The inbox's first page", waiting),
		of("ledger-closed", "The inbox's closed requests, if there are none", closed),
		of("ledger-request", "A request's page", request),
	}
}

// planRows pay other recipients each time, so that no step repeats an earlier one.
func (l *lab) planRows() []*row {
	dial := l.session(l.payouts("plans", func() error { return nil }, append([]string{"PAYOUTS_MCP_SERVER_TOOLSET=code"}, byToken...)...))
	plan := func(steps int, timeRun bool) *entrant {
		return enter(counted(steps, "step"), ours, func() (sample, error) {
			c, err := dial()
			if err != nil {
				return sample{}, err
			}
			var confirming object
			script := fmt.Sprintf(`for (let i = 0; i < %d; i++) plan.%s({recipient: "%s" + i, amount: 5, currency: "eur"})`, steps, payoutTool, rand.Text())
			previewed, err := meanMillis(1, func() (err error) {
				confirming, err = c.confirmation("run_code", object{"code": script})
				return err
			})
			if err != nil || !timeRun {
				return previewed, err
			}
			before := l.mock.requests.Load()
			return meanMillis(1, func() error {
				_, err := c.call("run_plan", confirming, "complete")
				if sent := l.mock.requests.Load() - before; sent != int64(steps) {
					return errors.Join(err, fmt.Errorf("%d steps sent %d requests", steps, sent))
				}
				return err
			})
		})
	}
	return []*row{
		compared("ledger-plan", "A plan's preview", "ms", plan(1, false), plan(1000, false)),
		compared("ledger-plan-run", "A plan's run", "ms", plan(1, true), plan(1000, true)),
	}
}
