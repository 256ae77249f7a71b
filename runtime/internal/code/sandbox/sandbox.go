// Package sandbox runs a model's JavaScript in a child process of the same program.
//
// The engine has no network, files or environment: it can only ask the server for
// reads. It runs apart because some of its loops cannot be interrupted, but a process can be killed.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"
)

// idleLife is how long a child is kept for its user's next script.
const idleLife = time.Minute

// Limits bound one script, apart from Scripts, which bounds how many run at once.
type Limits struct {
	Time                               time.Duration
	MemoryBytes, Calls, Steps, Scripts int
}

// Read answers a script's call with compact JSON. If it failed, that is an object of the members of the Error to throw.
type Read func(context.Context, Call) (text []byte, failed bool)

// Sandbox runs scripts. It is safe for concurrent use.
type Sandbox struct {
	limits Limits
	slots  chan struct{}

	mu sync.Mutex
	// idle children are kept, since starting one costs more than most scripts. Each serves one user only.
	idle []*process
}

// New returns a sandbox. It starts no process until a script comes.
func New(limits Limits) *Sandbox {
	return &Sandbox{limits: limits, slots: make(chan struct{}, limits.Scripts)}
}

// ErrBusy means that a script waited for as long as it might have run, and got no turn.
var ErrBusy = errors.New("too many scripts are running")

// Run runs code as the body of an async function. What the script does wrong is in the outcome; an error is the server's trouble.
func (s *Sandbox) Run(ctx context.Context, user, code string, read Read) (Outcome, error) {
	select {
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
	case <-time.After(s.limits.Time):
		return Outcome{}, ErrBusy
	case <-ctx.Done():
		return Outcome{}, ctx.Err()
	}
	p, err := s.take(user)
	if err != nil {
		return Outcome{}, err
	}
	running, cancel := context.WithTimeout(ctx, s.limits.Time)
	defer cancel()
	outcome, reusable := p.run(running, start{Code: code, MemoryBytes: s.limits.MemoryBytes, Steps: s.limits.Steps}, s.limits.Calls, read)
	if reusable {
		s.keep(p)
	} else {
		p.kill()
	}
	switch {
	case outcome != nil:
		return *outcome, nil
	case ctx.Err() != nil:
		return Outcome{}, ctx.Err()
	case running.Err() != nil:
		return *failed("the script was stopped at its limit of %g seconds", s.limits.Time.Seconds()), nil
	}
	return *failed("the script brought its engine down; it may have used too much memory"), nil
}

func failed(format string, args ...any) *Outcome {
	return &Outcome{Failure: &Failure{Message: fmt.Sprintf(format, args...)}}
}

func (s *Sandbox) take(user string) (*process, error) {
	s.mu.Lock()
	i := slices.IndexFunc(s.idle, func(p *process) bool { return p.user == user && p.alive() })
	if i < 0 {
		s.mu.Unlock()
		return spawn(user)
	}
	defer s.mu.Unlock()
	p := s.idle[i]
	s.idle = slices.Delete(s.idle, i, i+1)
	p.retirement.Stop()
	return p, nil
}

func (s *Sandbox) keep(p *process) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.idle) == s.limits.Scripts {
		s.idle[0].kill()
		s.idle = slices.Delete(s.idle, 0, 1)
	}
	s.idle = append(s.idle, p)
	p.retirement = time.AfterFunc(idleLife, func() { s.retire(func(idle *process) bool { return idle == p }) })
}

// Close ends the idle children.
func (s *Sandbox) Close() { s.retire(func(*process) bool { return true }) }

func (s *Sandbox) retire(which func(*process) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idle = slices.DeleteFunc(s.idle, func(p *process) bool {
		if which(p) {
			p.kill()
		}
		return which(p)
	})
}
