package servertest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/internal/snapshot"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/approval"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline"
)

// trial is the golden test of one tool.
type trial struct {
	*rig
	*testing.T
	// tool is the compiled tool, and plan the reviewed one, which says what to prove.
	tool, plan *catalog.Tool
	// usual is a call that every gate lets through.
	usual attempt
	// unproved says what could not be checked for want of valid arguments.
	unproved []string
}

// attempt is a call and its circumstances.
type attempt struct {
	args             value.Object
	principal, bound string
	// group is the caller's, if they are in one. Without a profile, they are an admin.
	group   string
	profile catalog.Profile
	script
}

// outcome is what came of an attempt.
type outcome struct {
	text string
	// code is empty unless the call failed.
	code fault.Code
	// sent has the call's own requests, without those of its lookups.
	sent []*Request
}

func (r *rig) prove(test *testing.T, want *snapshot.Tool, client Methods) {
	t := &trial{rig: r, T: test, tool: r.tools[want.Plan.Name], plan: &want.Plan}
	r.t = test
	defer func(shared *Harness) { r.Harness = shared }(r.Harness)
	decoded, _ := value.Decode([]byte(want.Example.Arguments))
	example, _ := decoded.(value.Object)
	if want.Example.Request != nil {
		same(t, "the request", t.requestOf(example), want.Example.Request)
	}
	whole := t.situate(example)
	t.usual = t.passGates(whole)
	whole.principal, whole.group = t.usual.principal, t.usual.group
	t.proveTiers(whole)
	if t.refusedByTier(t.usual) {
		t.Skip("no valid arguments were found that this tool's tiers allow: give it an example in mcpgen.yaml")
	}

	t.begin(t.usual)
	got := t.run(t.usual.args, "golden")
	if got.sent == nil && t.hasGates() && (got.code == fault.InvalidInput || got.code == fault.AccountRequired) {
		t.Skipf("the example does not suit this tool's gates (%s): give the tool one that does in mcpgen.yaml", got.text)
	}
	t.wantRequest("through MCP", got, t.usual.args)
	if t.plan.Safety.Keyed() && t.run(t.usual.args, "golden").sent != nil {
		t.Error("a retry with the same key ran the tool again")
	}
	t.proveTypedClient(client)
	if t.needsPerson() && t.plan.Safety.Tiers == nil {
		t.provePerson(t.usual)
	}
	t.proveProfile()
	t.proveLookup()
	t.proveLimit()
	t.proveAccounts()
	if t.unproved != nil {
		t.Skipf("no valid arguments were found to prove %s: give this tool an example in mcpgen.yaml", strings.Join(t.unproved, ", "))
	}
}

func (t *trial) hasGates() bool {
	return t.plan.Safety.Limit != nil || t.plan.Safety.Lookup != nil || t.plan.AccountPaths != nil
}

// situate gives the example, which knows nothing of real accounts and records, a caller and an API.
func (t *trial) situate(example value.Object) attempt {
	a := attempt{args: example, script: script{tool: t.tool, record: value.Object{}, result: value.Object{"echo": echoOfCredentials(t.catalog)}}}
	if principals := slices.Concat(t.plan.Principals, t.catalog.Principals); len(principals) > 0 {
		a.principal = principals[0]
	}
	for _, lookup := range t.plan.OwnerLookups {
		a.lookups = append(a.lookups, t.tools[lookup.Tool])
	}
	if lookup := t.plan.Safety.Lookup; lookup != nil {
		a.lookups = append(a.lookups, t.tools[lookup.Tool])
		for _, path := range lookup.Fields {
			a.record = with(a.record, path, "golden")
		}
	}
	if t.plan.AccountPaths != nil {
		a.args = t.naming(a.args, t.ownAccount(example))
	}
	return a
}

// passGates makes of an attempt one that the tool's limit and tiers allow.
func (t *trial) passGates(a attempt) attempt {
	choices := []attempt{a}
	if t.plan.Safety.Tiers != nil {
		choices = append(choices, t.variations(a)...)
	}
	limit := cmp.Or(t.plan.Safety.Limit, &catalog.Limit{})
	for _, choice := range choices {
		if limit.Caps == nil && !t.refusedByTier(choice) {
			return choice
		}
		for _, ceiling := range limit.Caps {
			if within, ok := t.under(ceiling, choice); ok {
				return within
			}
		}
	}
	if limit.Caps != nil {
		t.Skip("no valid arguments were found within this tool's limit: give it an example in mcpgen.yaml")
	}
	return a
}

// begin makes a new user the caller, in the attempt's circumstances.
func (t *trial) begin(a attempt) {
	// What other users have done counts against a shared cap, and keeps a repeat from running unattended.
	if limit := t.plan.Safety.Limit; t.plan.Safety.MayRunUnattended() || limit != nil && slices.ContainsFunc(limit.Caps, isShared) {
		t.start(t.T)
	}
	t.changeUser()
	t.Caller.Principal, t.Caller.Account, t.Caller.Profile, t.Caller.Groups = a.principal, a.bound, cmp.Or(a.profile, catalog.ProfileAdmin), nil
	if a.group != "" {
		t.Caller.Groups = []string{a.group}
	}
	t.script.Store(&a.script)
}

func (t *trial) changeUser() {
	t.users++
	t.Caller.User = "user" + strconv.Itoa(t.users)
}

// try makes one attempt as a new user.
func (t *trial) try(a attempt) outcome {
	t.begin(a)
	return t.run(a.args, "golden")
}

// run calls the tool as a client does, and gives any approval that it needs.
func (t *trial) run(args value.Object, key string) outcome {
	args = t.withControls(args, key)
	got := t.callOnce(args)
	if !t.plan.Safety.Consequential || t.plan.Safety.MayRunUnattended() && got.sent != nil {
		return got
	}
	t.wantUnconfirmed(got)
	preview := previewIn(got)
	if preview.Token == "" {
		return got
	}
	if preview.ApprovalID != "" {
		t.Approve(preview.ApprovalID)
	}
	args[catalog.TokenArg] = preview.Token
	return t.callOnce(args)
}

func (t *trial) withControls(args value.Object, key string) value.Object {
	args = maps.Clone(args)
	if _, declared := args[catalog.KeyArg]; t.plan.Safety.Keyed() && !declared {
		args[catalog.KeyArg] = key
	}
	if t.plan.Intent {
		args[catalog.IntentArg], args[catalog.IntentIDArg] = "golden", "00000000-0000-4000-8000-000000000000"
	}
	return args
}

func (t *trial) callOnce(args value.Object) outcome {
	return t.observe(t.Call(t.plan.Name, string(value.Append(nil, args))))
}

// ask calls the tool through a client that can put the server's question to a person, who gives the answer.
func (t *trial) ask(args value.Object, answer approval.Answer) outcome {
	caller, request := t.Caller, pipeline.Request{Name: t.plan.Name, Arguments: value.Append(nil, args)}
	caller.CanAsk = true
	response := t.pipeline.Call(t.Context(), &caller, request)
	got := t.observe(string(response.Body), response.IsError)
	t.wantUnconfirmed(got)
	if response.Question == nil {
		return t.answerByLink(got, args, answer)
	}
	wantNoCredential(t, "the question", response.Question.Message)
	request.Reply = approval.Reply{State: response.Question.State, Answer: answer}
	response = t.pipeline.Call(t.Context(), &caller, request)
	return t.observe(string(response.Body), response.IsError)
}

// answerByLink gives the answer on the approval page, to which the server turns if a question is too long for a form.
func (t *trial) answerByLink(got outcome, args value.Object, answer approval.Answer) outcome {
	preview := previewIn(got)
	switch {
	case preview.ApprovalID == "" || answer == approval.Dismissed:
		return got
	case answer == approval.Yes:
		t.Approve(preview.ApprovalID)
	default:
		t.Deny(preview.ApprovalID, "")
	}
	return t.callOnce(with(args, catalog.TokenArg, preview.Token))
}

// observe joins a reply with the requests that have been sent since the last one.
func (t *trial) observe(text string, failed bool) outcome {
	wantNoCredential(t, "the reply", text)
	got := outcome{text: text}
	if failed {
		var reply struct {
			Error struct {
				Code fault.Code `json:"code"`
			} `json:"error"`
		}
		_ = json.Unmarshal([]byte(text), &reply) // without a code, it is not the refusal that a check wants
		got.code = cmp.Or(reply.Error.Code, fault.Internal)
	}
	for _, request := range t.Requests() {
		if t.script.Load().lookupAt(request.Line) == nil {
			got.sent = append(got.sent, request)
		}
	}
	return got
}

func (t *trial) valid(args value.Object) bool {
	problems, err := t.schemas.Arguments(t.tool, args)
	return problems == nil && err == nil
}

// requestOf is the request that the compiled tool makes of valid arguments.
func (t *trial) requestOf(args value.Object) *snapshot.Request {
	args, err := t.schemas.WithDefaults(t.tool, args)
	if err != nil {
		t.Fatal(err)
	}
	request, err := wire.Build(t.tool, args)
	if err != nil {
		t.Fatal(err)
	}
	return snapshot.Record(t.tool.Request.Method, basePath(t.tool)+request.Target, request.Header, request.Body)
}

func (t *trial) wantUnconfirmed(got outcome) {
	if got.sent != nil {
		t.Fatal("the tool ran before it was confirmed")
	}
}

func (t *trial) wantRun(what string, got outcome) {
	t.Helper()
	if len(got.sent) != 1 {
		t.Fatalf("%s, the tool ran %d times, want once; it answered %s", what, len(got.sent), got.text)
	}
}

func (t *trial) wantRefusal(what string, got outcome, code fault.Code) {
	t.Helper()
	if got.code != code || got.sent != nil {
		t.Errorf("%s, the tool ran %d times and answered %s; want %s, with nothing sent", what, len(got.sent), got.text, code)
	}
}

// wantRequest wants the request that the arguments make, once and with its credentials.
func (t *trial) wantRequest(what string, got outcome, args value.Object) {
	t.Helper()
	t.wantRun(what, got)
	if t.tool.Request == nil {
		return
	}
	sent, want := t.withoutCredentials(*got.sent[0]), t.requestOf(args)
	// The catalog has a placeholder where the server puts the key.
	for _, line := range sent.Headers {
		if name, key, _ := strings.Cut(line, ": "); t.plan.Safety.Keyed() && strings.EqualFold(name, cmp.Or(t.plan.Safety.KeyHeader, "Idempotency-Key")) {
			unkey := strings.NewReplacer(key, strings.Trim(string(catalog.KeyPlaceholder), `"`))
			sent.Line, sent.Body = unkey.Replace(sent.Line), unkey.Replace(sent.Body)
		}
	}
	// The runtime adds headers of its own.
	sent.Headers = slices.DeleteFunc(sent.Headers, func(line string) bool { return !slices.Contains(want.Headers, line) })
	same(t, fmt.Sprintf("%s, the request", what), sent, want)
}

// with returns a copy of an object that has v at a dotted path, in every item of the lists on the way.
func with(object value.Object, path string, v any) value.Object {
	changed, _ := put(object, path, v).(value.Object)
	return changed
}

func put(into any, path string, v any) any {
	if list, ok := into.([]any); ok {
		list = slices.Clone(list)
		for i := range list {
			list[i] = put(list[i], path, v)
		}
		return list
	}
	if path == "" {
		return v
	}
	object := value.Object{}
	if old, ok := into.(value.Object); ok {
		maps.Copy(object, old)
	}
	name, rest, _ := strings.Cut(path, ".")
	object[name] = put(object[name], rest, v)
	return object
}
