//go:build unix

package sandbox

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"
)

func TestAChildDiesWithAKilledParent(t *testing.T) {
	if os.Getenv("AS_PARENT") != "" {
		beParent(t)
	}
	// The child inherits this pipe, so it stays open for as long as either lives.
	watched, held, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer watched.Close()
	parent := exec.Command(os.Args[0], "-test.run", t.Name())
	parent.Env, parent.ExtraFiles = []string{"AS_PARENT=1"}, []*os.File{held}
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	_ = held.Close()
	_ = watched.SetReadDeadline(time.Now().Add(time.Minute))
	var child int
	_, err = fmt.Fscanln(bufio.NewReader(watched), &child)
	_ = parent.Process.Kill()
	_ = parent.Wait() // it was killed
	if err != nil {
		t.Fatal(err)
	}
	if _, err := io.ReadAll(watched); err != nil {
		t.Error("the child lives on:", err, syscall.Kill(child, syscall.SIGKILL))
	}
}

// beParent starts a loop that the engine cannot interrupt, tells its child's id, and waits to be killed.
func beParent(t *testing.T) {
	p, err := spawn("ann")
	if err != nil {
		t.Fatal(err)
	}
	_ = writeLine(p.in, toChild{Start: &start{Code: "await api.a(); Array.prototype.indexOf.call({length: 2 ** 50}, 1)", MemoryBytes: 1 << 24}})
	p.out.Scan()
	p.answer(1, []byte("1"), false)
	time.Sleep(200 * time.Millisecond)
	fmt.Fprintln(os.NewFile(3, "held"), p.command.Process.Pid)
	<-p.exited
	t.Fatal("the child ended by itself")
}
