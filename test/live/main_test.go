//go:build interop && linux

// Package live does real jobs on real servers, through servers that mcpgen makes from their own documents.
package live

import (
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	// The test cache sees only imports, not what the binary is built from.
	_ "github.com/mcpgen/mcpgen/generator"
	_ "github.com/mcpgen/mcpgen/runtime/cli"
)

// installed holds the three servers, and mcpgen.
var installed string

func TestMain(m *testing.M) {
	var err error
	installed, err = filepath.Abs("../../build/live")
	if err != nil {
		log.Fatal(err)
	}
	for _, command := range []*exec.Cmd{exec.Command("./install.sh"), exec.Command("go", "build", "-o", installed, "../../cmd/mcpgen")} {
		if out, err := command.CombinedOutput(); err != nil {
			log.Fatalf("%s: %v\n%s", command, err, out)
		}
	}
	m.Run()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// isolated is a command whose home is its folder, and which has no variable of the machine's but PATH.
func isolated(home string, env []string, argv ...string) *exec.Cmd {
	command := exec.Command(argv[0], argv[1:]...)
	command.Dir = home
	command.Env = append([]string{"HOME=" + home, "PATH=" + os.Getenv("PATH"), "DO_NOT_TRACK=1"}, env...)
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	return command
}

func output(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	var problems strings.Builder
	command.Stderr = &problems
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", command, err, out, &problems)
	}
	return strings.TrimSpace(string(out))
}

func freePort(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer listener.Close()
	return fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
}

// api is a real server, as plain HTTP sees it.
type api struct {
	// url is the base of the document's paths.
	url           string
	authorization string
}

type response struct {
	status    int
	mediaType string
	body      []byte
}

func (a api) try(method, url, body string) (response, error) {
	req, err := http.NewRequest(method, url, strings.NewReader(body))
	if err != nil {
		return response{}, err
	}
	req.Header.Set("Content-Type", "application/json")
	if a.authorization != "" {
		req.Header.Set("Authorization", a.authorization)
	}
	resp, err := (&http.Client{Timeout: 2 * time.Minute}).Do(req)
	if err != nil {
		return response{}, err
	}
	defer resp.Body.Close()
	content, err := io.ReadAll(resp.Body)
	return response{resp.StatusCode, resp.Header.Get("Content-Type"), content}, err
}

func (a api) request(t *testing.T, method, target, body string) response {
	t.Helper()
	got, err := a.try(method, a.url+target, body)
	check(t, err)
	return got
}

// start runs a server until the test ends. It returns the server's document, once that is served.
func (a api) start(t *testing.T, command *exec.Cmd, documentURL string) []byte {
	logFile, err := os.Create(filepath.Join(t.TempDir(), "log"))
	check(t, err)
	defer logFile.Close()
	command.Stdout, command.Stderr = logFile, logFile
	check(t, command.Start())
	ended := make(chan struct{})
	go func() {
		_ = command.Wait()
		close(ended)
	}()
	t.Cleanup(func() {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL)
		<-ended
	})
	for deadline := time.After(5 * time.Minute); ; {
		if got, err := a.try(http.MethodGet, documentURL, ""); err == nil && got.status == http.StatusOK {
			return got.body
		}
		select {
		case <-time.After(200 * time.Millisecond):
			continue
		case <-ended:
		case <-deadline:
		}
		text, _ := os.ReadFile(logFile.Name())
		t.Fatalf("%s did not start:\n%s", command, text)
	}
}
