//go:build interop && linux

package live

import (
	"crypto/rand"
	"encoding/base64"
	"os"
	"path/filepath"
	"testing"
)

func TestJupyter(t *testing.T) {
	t.Parallel()
	port, token, files := freePort(t), rand.Text(), t.TempDir()
	a := api{url: "http://127.0.0.1:" + port, authorization: "token " + token}
	document := a.start(t, isolated(t.TempDir(), []string{"JUPYTER_TOKEN=" + token}, filepath.Join(installed, "python/bin/jupyter-server"),
		"--allow-root", "--ip=127.0.0.1", "--port="+port, "--ServerApp.port_retries=0", "--ServerApp.root_dir="+files,
		"--FileContentsManager.delete_to_trash=False"), a.url+"/api/spec.yaml")
	p := newProject(t, a, document, token,
		// The document says that content is a string, but a notebook's is an object.
		`{operations: 'PUT /api/contents/{path}', loose: [content]}`,
		// It leaves notebook out of the types, and requires a path, although the top folder's is empty.
		`{operations: 'GET /api/contents/{path}', loose: [type, path]}`)
	p.random = "$.identity"
	s := p.connect(t)
	const contents = " /api/contents/{path}"
	onDisk := func(name string) []byte {
		content, _ := os.ReadFile(filepath.Join(files, name)) // nil stands for no file
		return content
	}

	s.do("PUT"+contents, object{"path__path": "work", "type": "directory"})
	s.do("PUT"+contents, object{"path__path": "work/a b.txt", "type": "file", "format": "text", "content": "draft"})
	s.do("PUT"+contents, object{"path__path": "work/a b.txt", "type": "file", "format": "text", "content": "naïve\n"})
	want(t, "the updated file", onDisk("work/a b.txt"), []byte("naïve\n"))
	data := base64.StdEncoding.EncodeToString(everyByte())
	s.do("PUT"+contents, object{"path__path": "work/data.bin", "type": "file", "format": "base64", "content": data})
	want(t, "the uploaded file", onDisk("work/data.bin"), everyByte())
	content, _ := at(s.do("GET"+contents, object{"path": "work/data.bin"}).value, "content").(string)
	downloaded, _ := base64.StdEncoding.DecodeString(content)
	want(t, "the downloaded file", downloaded, everyByte())

	notebook := object{"nbformat": 4, "nbformat_minor": 4, "metadata": object{}, "cells": []object{{"cell_type": "markdown", "metadata": object{}, "source": "# Title"}}}
	s.do("PUT"+contents, object{"path__path": "work/draft.ipynb", "type": "notebook", "format": "json", "content": notebook})
	s.do("PATCH"+contents, object{"path__path": "work/draft.ipynb", "path": "work/final.ipynb"})
	want(t, "the notebook's text", at(decode(onDisk("work/final.ipynb")), "cells", 0, "source", 0), "# Title")
	want(t, "the type of the notebook", at(s.do("GET"+contents, object{"path": "work/final.ipynb", "type": "notebook"}).value, "type"), "notebook")
	want(t, "the top folder", at(s.do("GET"+contents, object{"path": ""}).value, "content", 0, "name"), "work")
	s.do("POST"+contents+"/checkpoints", object{"path": "work/a b.txt"})

	// Jupyter does not page, so a long folder comes in the parts that the server cuts.
	check(t, os.Mkdir(filepath.Join(files, "many"), 0o700))
	for range 400 {
		check(t, os.WriteFile(filepath.Join(files, "many", rand.Text()), nil, 0o600))
	}
	seen := map[any]bool{}
	for more := true; more && s.calls < 50; {
		part := s.do("GET"+contents, object{"path": "many", "mcp_skip": len(seen)}).value
		for _, name := range column(at(part, "content").([]any), "name") {
			seen[name] = true
		}
		more = at(part, "mcp_truncated") != nil
	}
	want(t, "the files in all the parts", len(seen), 400)

	const absent = "00000000-0000-4000-8000-000000000000"
	p.sweep(t, fixtures{"path": "work/a b.txt", "session": absent, "kernel_id": absent, "section_name": "notebook", "terminal_id": "1"}, `^$`)

	s.do("DELETE"+contents, object{"path": "work/data.bin"})
	want(t, "the deleted file", onDisk("work/data.bin"), []byte(nil))
	t.Logf("the job took %d calls", s.calls)
}
