//go:build unix

// Package postgres runs a throw-away PostgreSQL on loopback, from the installed binaries.
package postgres

import (
	"crypto/rand"
	"database/sql"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib" // the driver
)

// Server is a running PostgreSQL.
type Server struct {
	// Password is in every URL.
	Password string

	bin, dir, address string
	// owner is nil unless the test runs as root, which PostgreSQL refuses to.
	owner *syscall.Credential
}

// Start runs a server until the test ends.
func Start(t testing.TB) *Server {
	t.Helper()
	s := &Server{Password: rand.Text(), bin: binaries(t), address: freeAddress(t)}
	var err error
	s.dir, err = os.MkdirTemp("", "postgres") // another user cannot enter t.TempDir
	must(t, err)
	t.Cleanup(func() {
		_ = s.Crash() // the test may have left it stopped
		must(t, os.RemoveAll(s.dir))
	})
	if os.Geteuid() == 0 {
		s.owner = nobody(t)
		must(t, os.Chown(s.dir, int(s.owner.Uid), int(s.owner.Gid)))
	}
	must(t, s.writeFile("password", s.Password))
	must(t, s.run("initdb", "--username=ledger", "--pwfile=password", "--auth=scram-sha-256", "--no-sync", "--no-locale", "--encoding=UTF8"))
	must(t, s.Resume())
	return s
}

// Crash stops the server at once, with no checkpoint, so that it must recover from its log.
func (s *Server) Crash() error { return s.run("pg_ctl", "stop", "--mode=immediate") }

// Resume starts the server, and waits until it takes connections.
func (s *Server) Resume() error {
	host, port, _ := net.SplitHostPort(s.address)
	return s.run("pg_ctl", "start", "--log="+filepath.Join(s.dir, "log"), "--options=-h "+host+" -p "+port+" -c unix_socket_directories=")
}

// NewDatabase returns the URL of an empty database.
func (s *Server) NewDatabase(t testing.TB) string {
	t.Helper()
	db, err := sql.Open("pgx", s.url("postgres"))
	must(t, err)
	defer db.Close()
	name := rand.Text()
	_, err = db.ExecContext(t.Context(), `CREATE DATABASE "`+name+`"`)
	must(t, err)
	return s.url(name)
}

func (s *Server) url(database string) string {
	return fmt.Sprintf("postgres://ledger:%s@%s/%s?sslmode=disable", s.Password, s.address, database)
}

// writeFile writes a file that only the server's user can read.
func (s *Server) writeFile(name, content string) error {
	path := filepath.Join(s.dir, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil || s.owner == nil {
		return err
	}
	return os.Chown(path, int(s.owner.Uid), int(s.owner.Gid))
}

func (s *Server) run(program string, args ...string) error {
	command := exec.Command(filepath.Join(s.bin, program), args...)
	command.Dir, command.Env = s.dir, []string{"PGDATA=" + filepath.Join(s.dir, "data"), "PATH=" + os.Getenv("PATH"), "LC_ALL=C"}
	command.SysProcAttr = &syscall.SysProcAttr{Credential: s.owner}
	if out, err := command.CombinedOutput(); err != nil {
		log, _ := os.ReadFile(filepath.Join(s.dir, "log"))
		return fmt.Errorf("%s: %w\n%s%s", program, err, out, log[max(0, len(log)-2000):])
	}
	return nil
}

func binaries(t testing.TB) string {
	if path, err := exec.LookPath("pg_ctl"); err == nil {
		return filepath.Dir(path)
	}
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/pg_ctl") // Debian keeps them off PATH
	if len(found) == 0 {
		t.Fatal("PostgreSQL is not installed: put pg_ctl on PATH, or run make interop")
	}
	return filepath.Dir(found[len(found)-1])
}

func nobody(t testing.TB) *syscall.Credential {
	u, err := user.Lookup("nobody")
	must(t, err)
	uid, _ := strconv.Atoi(u.Uid)
	gid, _ := strconv.Atoi(u.Gid)
	return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
}

func freeAddress(t testing.TB) string {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
