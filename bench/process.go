package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

const startTimeout = time.Minute

// process is a running server. Its figures cover all its threads, but no children.
type process struct {
	*exec.Cmd
	began  time.Time
	stdin  io.Writer
	stdout io.Reader
	log    string
	ended  chan struct{}
}

func (l *lab) start(s *server, port string) (*process, error) {
	if err := s.prepare(); err != nil {
		return nil, err
	}
	file, err := os.CreateTemp(l.path("logs"), "*.log")
	if err != nil {
		return nil, err
	}
	defer file.Close()
	argv, env := s.command(port)
	p := &process{Cmd: exec.CommandContext(l.ctx, argv[0], argv[1:]...), log: file.Name(), ended: make(chan struct{})}
	p.Dir, p.Env, p.Stderr = l.dir, l.environ(env...), file
	if port != "" {
		p.Stdout = file
	} else if p.stdin, err = p.StdinPipe(); err == nil {
		p.stdout, err = p.StdoutPipe()
	}
	if err != nil {
		return nil, err
	}
	p.began = time.Now()
	if err := p.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = p.Wait() // whoever talks to it notices
		close(p.ended)
	}()
	l.running = append(l.running, p)
	return p, nil
}

func (p *process) stop() {
	_ = p.Process.Kill() // it may have ended
	<-p.ended
}

func (p *process) explain(err error) error {
	text, _ := os.ReadFile(p.log)
	return fmt.Errorf("%w\n%s", err, tail(text))
}

// listen starts a server on HTTP. It stays up, so that a JIT compiler stays warm from row to row.
func (l *lab) listen(s *server) error {
	if s.listening != nil {
		return nil
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	address := free.Addr().(*net.TCPAddr)
	_ = free.Close()
	p, err := l.start(s, strconv.Itoa(address.Port))
	if err != nil {
		return err
	}
	for time.Since(p.began) < startTimeout {
		select {
		case <-p.ended:
			return p.explain(errors.New("it ended before it listened"))
		case <-time.After(20 * time.Millisecond):
		}
		if conn, err := net.Dial("tcp", address.String()); err == nil {
			s.url, s.listening = "http://"+address.String(), p
			log.Printf("%s is process %d at %s", s.name, p.Process.Pid, s.url)
			return conn.Close()
		}
	}
	p.stop()
	return p.explain(errors.New("it did not listen in time"))
}

// mebibytes reads a measure of the process's memory, such as VmRSS.
func (p *process) mebibytes(measure string) (float64, error) {
	text, err := procField(fmt.Sprintf("/proc/%d/status", p.Process.Pid), measure)
	if err != nil {
		return 0, err
	}
	kiB, err := strconv.ParseFloat(strings.TrimSuffix(text, " kB"), 64)
	return kiB / 1024, err
}

func procField(file, name string) (string, error) {
	text, err := os.ReadFile(file)
	for line := range strings.Lines(string(text)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value), nil
		}
	}
	return "", errors.Join(err, fmt.Errorf("%s has no %s", file, name))
}
