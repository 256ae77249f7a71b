//go:build interop && linux

package live

import (
	"encoding/base64"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const giteaSettings = `WORK_PATH = %s
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = %s
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
; A key in the URL would fail every call.
DISABLE_QUERY_AUTH_TOKEN = true
[cron.update_checker]
ENABLED = false
`

// nobody is the user that runs Gitea, which refuses to run as root.
const nobody = 65534

func startGitea(t *testing.T) (a api, document []byte, token string) {
	// The test's own folder, and the checkout, may be closed to that user.
	home, err := os.MkdirTemp("", "gitea")
	check(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	port, program, settings := freePort(t), filepath.Join(home, "gitea"), filepath.Join(home, "app.ini")
	output(t, exec.Command("cp", filepath.Join(installed, "gitea/bin/gitea"), program))
	check(t, os.WriteFile(settings, fmt.Appendf(nil, giteaSettings, home, port), 0o600))
	var user *syscall.Credential
	if os.Geteuid() == 0 {
		user = &syscall.Credential{Uid: nobody, Gid: nobody}
		check(t, os.Chown(home, nobody, nobody))
		check(t, os.Chown(settings, nobody, nobody))
	}
	gitea := func(args string) *exec.Cmd {
		command := isolated(home, []string{"USER=git"}, append([]string{program, "-c", settings}, strings.Fields(args)...)...)
		command.SysProcAttr.Credential = user
		return command
	}
	a.url = "http://127.0.0.1:" + port + "/api/v1"
	document = a.start(t, gitea("web"), "http://127.0.0.1:"+port+"/swagger.v1.json")
	output(t, gitea("admin user create --admin --username ann --random-password --email ann@example.com --must-change-password=false"))
	token = output(t, gitea("admin user generate-access-token --username ann --scopes all --raw"))
	a.authorization = "token " + token
	return a, document, token
}

func TestGitea(t *testing.T) {
	t.Parallel()
	a, document, token := startGitea(t)
	p := newProject(t, a, document, token)
	p.unordered = ".units"
	s := p.connect(t)
	const inRepo = "/repos/{owner}/{repo}"
	repo, encoded := object{"owner": "ann", "repo": "notes"}, base64.StdEncoding.EncodeToString

	s.do("POST /user/repos", object{"name": "notes", "auto_init": true, "default_branch": "main"})
	s.do("POST "+inRepo+"/labels", repo, object{"name": "bug", "color": "#ff0000"})
	var titles []any
	for i := range 5 {
		titles = append([]any{fmt.Sprint("Naïve issue ", i)}, titles...)
		s.do("POST "+inRepo+"/issues", repo, object{"title": titles[0], "labels": []int{1}})
	}
	want(t, "the pages of issues", column(s.pages("GET "+inRepo+"/issues", object{"owner": "ann", "repo": "notes", "limit": 2}), "title"), titles)
	s.do("PATCH "+inRepo+"/issues/{index}", repo, object{"index": 2, "state": "closed"})
	want(t, "the issue's state", a.get(t, "/repos/ann/notes/issues/2", "state"), "closed")

	file := object{"filepath": "docs/a b/data.bin"}
	created := s.do("POST "+inRepo+"/contents/{filepath}", repo, file, object{"content": encoded([]byte("draft"))})
	updated := s.do("PUT "+inRepo+"/contents/{filepath}", repo, file, object{"content": encoded(everyByte()), "sha": at(created.value, "content", "sha")})
	want(t, "the downloaded file", s.do("GET "+inRepo+"/raw/{filepath}", repo, file).body, everyByte())

	release := s.do("POST "+inRepo+"/releases", repo, object{"tag_name": "v1"})
	asset := s.do("POST "+inRepo+"/releases/{id}/assets", repo, object{"id": at(release.value, "id"), "name": "data.zip", "attachment": encoded(everyByte())})
	uploaded, err := a.try("GET", strings.Replace(fmt.Sprint(at(asset.value, "browser_download_url")), "localhost", "127.0.0.1", 1), "")
	check(t, err)
	want(t, "the uploaded file", uploaded.body, everyByte())

	s.do("POST "+inRepo+"/issues/{index}/comments", repo, object{"index": 1, "body": "Seen."})
	s.do("POST "+inRepo+"/milestones", repo, object{"title": "First"})
	s.do("POST "+inRepo+"/wiki/new", repo, object{"title": "Home", "content_base64": encoded([]byte("Hello"))})
	s.do("POST "+inRepo+"/contents/{filepath}", repo, object{"filepath": "more.md", "content": encoded([]byte("More")), "new_branch": "topic"})
	pull := s.do("POST "+inRepo+"/pulls", repo, object{"title": "More", "base": "main", "head": "topic"})
	s.do("POST /orgs", object{"username": "acme"})
	commit := at(updated.value, "commit", "sha")
	p.sweep(t, fixtures{
		"owner": "ann", "repo": "notes", "org": "acme", "username": "ann", "user": "ann", "collaborator": "ann", "target": "ann", "team": "Owners",
		"id": 1, "index": 1, "pulls/index": at(pull.value, "number"), "attachment_id": 1, "user-id": 1, "run": 1, "job_id": 1, "runner_id": 1, "artifact_id": 1,
		"sha": commit, "blobs/sha": at(updated.value, "content", "sha"), "ref": "main", "refs/ref": "heads/main", "branch": "main", "tag": "v1",
		"base": "main", "head": "topic", "basehead": "main...topic", "archive": "main.zip", "filepath": file["filepath"], "pageName": "Home",
		"name": "Go", "licenses/name": "MIT", "label/name": "Default", "type": "generic", "version": "1", "variablename": "A", "workflow_id": "ci.yml",
		"q": "notes", "body": `{"files":["README.md"]}`,
	}, `^\$\.token$`)

	s.do("DELETE "+inRepo+"/contents/{filepath}", repo, file, object{"sha": at(updated.value, "content", "sha")})
	a.wantGone(t, "/repos/ann/notes/raw/docs/a%20b/data.bin")
	s.do("DELETE "+inRepo, repo)
	a.wantGone(t, "/repos/ann/notes")
	t.Logf("the job took %d calls", s.calls)
}
