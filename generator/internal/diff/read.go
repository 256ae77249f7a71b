package diff

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"strings"
)

// ReadFolder reads a surface folder.
func ReadFolder(dir string) (Files, error) {
	files, folder := Files{}, os.DirFS(dir)
	return files, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[name], err = fs.ReadFile(folder, name)
		}
		return err
	})
}

// ErrNoRevision says that git does not know a name.
var ErrNoRevision = errors.New("git knows no such revision")

// ReadRevision reads a folder, given relative to dir, as a git revision has
// it. It returns no files if the revision has no such folder.
func ReadRevision(ctx context.Context, dir, revision, folder string) (Files, error) {
	if strings.ContainsAny(revision+folder, "\r\n") {
		return nil, ErrNoRevision
	}
	// Unlike git archive, cat-file obeys no attribute that could hide or rewrite a file.
	git := exec.CommandContext(ctx, "git", "cat-file", "--batch")
	var complaint strings.Builder
	git.Dir, git.Stderr = dir, &complaint
	in, err := git.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := git.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := git.Start(); err != nil {
		return nil, err
	}
	store := objects{in, bufio.NewReader(out), Files{}}
	root, err := store.get(revision + "^{tree}")
	if err == nil && root.id == "" {
		err = ErrNoRevision
	}
	if err == nil {
		err = store.collect(root.id+":./"+folder, "")
	}
	_ = in.Close()
	if git.Wait() != nil {
		return nil, fmt.Errorf("git: %s", strings.TrimSpace(complaint.String()))
	}
	return store.files, err
}

// objects is a conversation with git cat-file --batch.
type objects struct {
	in    io.Writer
	out   *bufio.Reader
	files Files
}

type gitObject struct {
	id, kind string
	content  []byte
}

// get returns the zero object for a name that is missing or ambiguous.
func (s objects) get(name string) (gitObject, error) {
	if _, err := io.WriteString(s.in, name+"\n"); err != nil {
		return gitObject{}, err
	}
	line, err := s.out.ReadString('\n')
	if err != nil || strings.HasPrefix(line, name+" missing") || strings.HasPrefix(line, name+" ambiguous") {
		return gitObject{}, err
	}
	var found gitObject
	var size int
	if _, err := fmt.Sscan(line, &found.id, &found.kind, &size); err != nil {
		return gitObject{}, err
	}
	content := make([]byte, size+1) // a newline follows
	_, err = io.ReadFull(s.out, content)
	found.content = content[:size]
	return found, err
}

func (s objects) collect(name, place string) error {
	found, err := s.get(name)
	if found.kind == "blob" {
		s.files[place] = found.content
	}
	// Each entry of a tree is "MODE NAME", a zero byte, and an id in binary.
	for rest, width := found.content, len(found.id)/2; found.kind == "tree" && len(rest) > 0 && err == nil; rest = rest[width:] {
		var entry []byte
		entry, rest, _ = bytes.Cut(rest, []byte{0})
		if len(rest) < width {
			return io.ErrUnexpectedEOF
		}
		_, child, _ := strings.Cut(string(entry), " ")
		err = s.collect(fmt.Sprintf("%x", rest[:width]), path.Join(place, child))
	}
	return err
}
