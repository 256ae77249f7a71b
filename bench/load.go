package main

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	manyClients = 16
	maxRequests = 1_000_000
	// A JIT compiler needs far longer than the others to reach its speed.
	nodeWarmUp = 10
)

// A worker makes one request, and returns the size of a good reply.
type worker func() (int, error)

// A job is the load that a server is put under.
type job struct {
	// protocol is classic unless it is set.
	protocol string
	// stdio has one client, as its users do. HTTP has manyClients, unless clients is set.
	stdio   bool
	clients int
	// upstream is how many requests each unit of work must cause at the mock.
	upstream int64
	work     func(*conn, []tool) (worker, error)
}

func calls(name string, arguments object, want string) job {
	return job{upstream: 1, work: func(c *conn, tools []tool) (worker, error) {
		name, err := nameIn(tools, name)
		return func() (int, error) {
			reply, err := c.call(name, arguments, want)
			return len(reply), err
		}, err
	}}
}

// lists makes sure that every list is as long as the first, which holds the tool that the other rows call.
func lists() job {
	return job{work: func(c *conn, first []tool) (worker, error) {
		_, err := nameIn(first, smallTool)
		return func() (int, error) {
			tools, size, err := c.listTools()
			if err == nil && len(tools) != len(first) {
				err = fmt.Errorf("it listed %d tools, then %d", len(first), len(tools))
			}
			return size, err
		}, err
	}}
}

// rig is a server with its clients connected.
type rig struct {
	process  *process
	workers  []worker
	upstream int64
}

func (l *lab) connect(s *server, j job) (r rig, err error) {
	if j.protocol == "" {
		j.protocol = classic
	}
	if j.clients == 0 {
		j.clients = manyClients
	}
	conns := make([]*conn, j.clients)
	if j.stdio || s.stdioOnly {
		conns = conns[:1]
		conns[0], r.process, err = l.dialStdio(s, j.protocol)
	} else if err = l.listen(s); err == nil {
		r.process = s.listening
		var token string
		if s.signsIn {
			token, err = l.signIn(s.url)
		}
		for i := 0; i < len(conns) && err == nil; i++ {
			conns[i], err = dialHTTP(s.url+"/mcp", j.protocol, token)
		}
	}
	if err != nil {
		return r, err
	}
	tools, _, err := conns[0].listTools()
	r.workers, r.upstream = make([]worker, len(conns)), j.upstream
	for i := 0; i < len(conns) && err == nil; i++ {
		r.workers[i], err = j.work(conns[i], tools)
	}
	return r, err
}

// outcome is what one spell of load came to.
type outcome struct {
	done, replyBytes int64
	took, cpu        time.Duration
}

func (o outcome) rate() float64 { return float64(o.done) / o.took.Seconds() }

func (o outcome) microsEach() float64 { return o.cpu.Seconds() * 1e6 / float64(o.done) }

func cpuEach(o outcome) sample {
	return sample{o.microsEach(), fmt.Sprintf("%s a second; reply of %s bytes", number(o.rate()), number(float64(o.replyBytes/o.done)))}
}

// drive runs the workers in a closed loop. Any failure voids the figure.
func (l *lab) drive(r rig, d time.Duration) (outcome, error) {
	var done, replyBytes atomic.Int64
	before, err := r.process.cpu()
	if err != nil {
		return outcome{}, err
	}
	group, ctx := errgroup.WithContext(l.ctx)
	seen, begin := l.mock.requests.Load(), time.Now()
	for _, work := range r.workers {
		group.Go(func() error {
			for {
				size, err := work()
				replyBytes.Add(int64(size))
				if done.Add(1) >= maxRequests || err != nil || time.Since(begin) >= d || ctx.Err() != nil {
					return err
				}
			}
		})
	}
	if err := group.Wait(); err != nil {
		return outcome{}, err
	}
	after, err := r.process.cpu()
	o := outcome{done.Load(), replyBytes.Load(), time.Since(begin), after - before}
	if seen = l.mock.requests.Load() - seen; seen != o.done*r.upstream {
		err = errors.Join(err, fmt.Errorf("%d replies came of %d upstream requests, not %d each", o.done, seen, r.upstream))
	}
	return o, err
}

// loaded samples a rig, which it sets up and warms on first use.
func (l *lab) loaded(setUp func() (rig, error), read func(outcome) sample) sampler {
	ready := sync.OnceValues(func() (rig, error) {
		r, err := setUp()
		if err != nil {
			return r, err
		}
		warmUp := l.duration / 2
		if filepath.Base(r.process.Path) == "node" {
			warmUp *= nodeWarmUp
		}
		_, err = l.drive(r, warmUp)
		return r, err
	})
	return func() (sample, error) {
		r, err := ready()
		if err != nil {
			return sample{}, err
		}
		o, err := l.drive(r, l.duration)
		if err != nil {
			return sample{}, err
		}
		return read(o), nil
	}
}

// cpuOf enters a server with its CPU time for each unit of a job.
func (l *lab) cpuOf(s *server, j job) *entrant {
	return enter(s.name, s.role, l.loaded(func() (rig, error) { return l.connect(s, j) }, func(o outcome) sample {
		got := cpuEach(o)
		if s.stdioOnly {
			got.note += "; on stdio"
		}
		return got
	}))
}

// cpuOfGet does the same for plain requests, as the floor speaks no MCP.
func (l *lab) cpuOfGet(s *server, path, want string) *entrant {
	return l.cpuOfPlain(s, http.MethodGet, path, nil, want)
}

func (l *lab) cpuOfPlain(s *server, method, path string, body []byte, want string) *entrant {
	return enter(s.name, s.role, l.loaded(func() (rig, error) {
		err := l.listen(s)
		r := rig{process: s.listening, upstream: 1}
		for range manyClients {
			var reply bytes.Buffer
			r.workers = append(r.workers, func() (int, error) {
				if _, err := fetch(method, s.url+path, http.Header{}, body, &reply); err != nil {
					return 0, err
				}
				return reply.Len(), holds(reply.Bytes(), want)
			})
		}
		return r, err
	}, cpuEach))
}
