//go:build interop && linux

package live

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func startPrefect(t *testing.T) (a api, document []byte) {
	port := freePort(t)
	a.url = "http://127.0.0.1:" + port + "/api"
	quiet := []string{"PREFECT_SERVER_ANALYTICS_ENABLED=false", "PREFECT_SERVER_UI_ENABLED=false", "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY=false"}
	return a, a.start(t, isolated(t.TempDir(), quiet, filepath.Join(installed, "python/bin/prefect"),
		"server", "start", "--host", "127.0.0.1", "--port", port, "--no-services"), a.url+"/openapi.json")
}

func TestPrefect(t *testing.T) {
	t.Parallel()
	a, document := startPrefect(t)
	p := newProject(t, a, document, "")
	s := p.connect(t)
	id := func(r result) any { return at(r.value, "id") }

	var names []any
	var flow any
	for i := range 5 {
		names = append(names, fmt.Sprint("flow-", i))
		flow = id(s.do("POST /flows/", object{"name": names[i]}))
	}
	want(t, "the pages by number", column(s.pages("POST /flows/paginate", object{"limit": 2}, "results"), "name"), names)
	want(t, "the pages by offset", column(s.pages("POST /flows/filter", object{"limit": 2}), "name"), names)

	const secret = "pw-7Hq2x9Lm4Zt8"
	deployment := id(s.do("POST /deployments/", object{
		"name": "nightly", "flow_id": flow, "parameters": object{"password": secret, "rows": 10},
		"job_variables": object{"env": object{"DB_PASSWORD": secret, "REGION": "north"}}, "schedules": []object{{"schedule": object{"cron": "0 3 * * *"}}},
	}))
	writeBack(t, s, a, deployment, secret)

	run := s.do("POST /deployments/{id}/create_flow_run", object{"id": deployment})
	s.do("POST /flow_runs/{id}/input", object{"id": id(run), "key": "answer", "value": `{"text":"naïve"}`})
	want(t, "the run's input", at(s.do("GET /flow_runs/{id}/input/{key}", object{"id": id(run), "key": "answer"}).value, "text"), "naïve")
	s.do("POST /logs/", object{"body": []object{{"name": "job", "level": 20, "message": "first, \"line\"", "timestamp": "2026-01-01T00:00:00Z", "flow_run_id": id(run)}}})
	if logs := s.do("GET /flow_runs/{id}/logs/download", object{"id": id(run)}).body; !strings.Contains(string(logs), `"first, ""line"""`) {
		t.Errorf("the downloaded logs: %s", logs)
	}

	task := s.do("POST /task_runs/", object{"flow_run_id": id(run), "task_key": "load", "dynamic_key": "0"})
	pool := s.do("POST /work_pools/", object{"name": "pool", "type": "process"})
	kind := s.do("GET /block_types/slug/{slug}", object{"slug": "secret"})
	schema := at(s.do("POST /block_schemas/filter", object{"block_schemas": object{"block_type_id": object{"any_": []any{id(kind)}}}}).value, 0)
	const absent, day = "00000000-0000-4000-8000-000000000000", "2026-01-01T00:00:00Z"
	// The examples of code assign passwords, and Prefect itself masks the two URLs.
	const secrets = `\.(password|DB_PASSWORD|code_example|database\.connection_url|docket\.url)$`
	p.sweep(t, fixtures{
		"id": absent, "flows/id": flow, "deployments/id": deployment, "flow_runs/id": id(run), "task_runs/id": id(task),
		"flow_run_states/id": at(run.value, "state_id"), "work_queues/id": at(pool.value, "default_queue_id"),
		"block_types/id": id(kind), "block_schemas/id": at(schema, "id"), "checksum": at(schema, "checksum"), "slug": "secret",
		"block_documents/id":  id(s.do("POST /block_documents/", object{"name": "login", "block_type_id": id(kind), "block_schema_id": at(schema, "id"), "data": object{"value": secret}})),
		"variables/id":        id(s.do("POST /variables/", object{"name": "region", "value": "north"})),
		"artifacts/id":        id(s.do("POST /artifacts/", object{"key": "answer", "type": "markdown", "data": "# Done"})),
		"block_document_name": "login", "flows/name": names[0], "variables/name": "region", "work_pools/name": "pool", "queues/name": "default", "name": "default",
		"flow_name": names[4], "deployment_name": "nightly", "work_pool_name": "pool", "key": "answer", "tag": "slow", "id_or_name": "slow", "resource_id": "x",
		"flow_run_id": id(run), "task_run_id": id(task), "flow_ids": []any{flow}, "flow_run_ids": []any{id(run)}, "client": "live", "page-token": "x",
		"history_start": day, "history_end": "2026-01-02T00:00:00Z", "history_interval_seconds": 43200, "history_interval": 43200, "filter": object{},
		"task_runs": object{"start_time": object{"after_": day, "before_": "2026-01-02T00:00:00Z"}},
		// Prefect fetches the views that it knows from the internet.
		"view": "none",
	}, secrets)

	s.do("DELETE /deployments/{id}", object{"id": deployment})
	a.wantGone(t, fmt.Sprint("/deployments/", deployment))
	t.Logf("the job took %d calls", s.calls)
}

// writeBack does what a model does to change one variable: it reads the deployment, edits it, and sends it back.
func writeBack(t *testing.T, s *session, a api, deployment any, secret string) {
	which, target := object{"id": deployment}, fmt.Sprint("/deployments/", deployment)
	read := s.do("GET /deployments/{id}", which)
	if strings.Contains(string(read.body), secret) {
		t.Errorf("the secret was shown: %s", read.body)
	}
	at(read.value, "job_variables", "env").(object)["REGION"] = "south"
	written := s.try("PATCH /deployments/{id}", which, object{"job_variables": at(read.value, "job_variables"), "parameters": at(read.value, "parameters")})
	want(t, "the answer to a hidden value", at(written.value, "error", "code"), "invalid_input")
	s.do("PATCH /deployments/{id}", which, object{"description": "Runs at three.", "tags": []string{"south"}})
	want(t, "the description", a.get(t, target, "description"), "Runs at three.")
	want(t, "the secret variable", a.get(t, target, "job_variables", "env", "DB_PASSWORD"), secret)
	want(t, "the secret parameter", a.get(t, target, "parameters", "password"), secret)
}
