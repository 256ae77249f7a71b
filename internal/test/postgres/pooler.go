//go:build unix

package postgres

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// Pooler is a PgBouncer in transaction mode, in front of a Server.
type Pooler struct {
	server  *Server
	address string
}

// poolerSettings has few connections to the server and takes them in turn, so
// that a client's next transaction is seldom on the one that it had.
const poolerSettings = `[databases]
* = host=%s port=%s
[pgbouncer]
listen_addr = %s
listen_port = %s
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
server_idle_timeout = 1
server_reset_query_always = 1
`

// StartPooler runs PgBouncer until the test ends. It discards a session's state after every transaction.
func (s *Server) StartPooler(t testing.TB) *Pooler {
	t.Helper()
	p := &Pooler{server: s, address: freeAddress(t)}
	serverHost, serverPort, _ := net.SplitHostPort(s.address)
	host, port, _ := net.SplitHostPort(p.address)
	for name, content := range map[string]string{
		"pgbouncer.ini": fmt.Sprintf(poolerSettings, serverHost, serverPort, host, port),
		"users":         fmt.Sprintf("%q %q\n", "ledger", s.Password),
	} {
		must(t, s.writeFile(name, content))
	}
	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		program = "/usr/sbin/pgbouncer" // Debian keeps it off a user's PATH
	}
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	must(t, err)
	defer log.Close()
	command := exec.Command(program, "pgbouncer.ini")
	command.Dir, command.Env, command.Stderr = s.dir, []string{}, log
	command.SysProcAttr = &syscall.SysProcAttr{Credential: s.owner}
	if err := command.Start(); err != nil {
		t.Fatalf("%v: install PgBouncer, or run make interop", err)
	}
	t.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	})
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		text, _ := os.ReadFile(log.Name())
		if strings.Contains(string(text), "process up") {
			return p
		}
		if time.Now().After(deadline) {
			t.Fatalf("PgBouncer did not start:\n%s", text)
		}
	}
}

// NewDatabase returns the URL of an empty database behind the pooler.
func (p *Pooler) NewDatabase(t testing.TB) string {
	t.Helper()
	return strings.Replace(p.server.NewDatabase(t), p.server.address, p.address, 1)
}
