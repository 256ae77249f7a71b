//go:build interop

package interop

import (
	"encoding/json"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/internal/test/shared"
)

type whatshotExchange struct {
	Request struct {
		Path        string
		Query, Body whatshotObject
	}
	Response struct {
		Status int
		Body   any
	}
}

func (e *whatshotExchange) answer(*http.Request) (int, any) {
	return e.Response.Status, e.Response.Body
}

// call returns the tool and the arguments that cause the recorded request.
func (e *whatshotExchange) call() (tool string, args whatshotObject) {
	path := strings.TrimPrefix(e.Request.Path, "/api/v1/")
	if site, ok := strings.CutPrefix(path, "sources/"); ok {
		return "get_source_schema", whatshotObject{"site": site}
	}
	args = whatshotObject{}
	maps.Copy(args, e.Request.Query)
	maps.Copy(args, e.Request.Body)
	return map[string]string{
		"capabilities": "get_capabilities", "sources": "list_sources", "current": "get_current", "current/batch": "get_current_batch",
		"history": "query_history", "history/search": "search_history", "history/trends": "get_trend_series", "coverage": "get_data_coverage",
		"navigation": "list_navigation", "category/current": "fetch_category_hotlists",
	}[path], args
}

func TestWhatshotAgreesOnRecordedExchanges(t *testing.T) {
	files := shared.Glob(t, "whatshot/recorded/*.json")
	programs := whatshotPrograms(t)
	cloud := startWhatshotPair(t, programs, whatshotEverything)
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".json")
		t.Run(name, func(t *testing.T) {
			text, err := os.ReadFile(file)
			whatshotMust(t, err)
			var e whatshotExchange
			whatshotMust(t, json.Unmarshal(text, &e))
			pair := cloud
			tool, args := e.call()
			if tool == "get_capabilities" {
				pair = startWhatshotPair(t, programs, e.Response.Body)
				whatshotCompareCatalogs(t, pair, programs)
			}
			fails := strings.HasPrefix(name, "error-") || strings.HasPrefix(name, "offcontract-")
			if result := pair.compare(t, tool, args, e.answer, nil); (result == nil) != fails {
				t.Errorf("%s gave %v", tool, result)
			}
			if kind, ok := strings.CutSuffix(name, "-all"); ok {
				tool = map[string]string{"search-hotlist": "analyze_hot_event", "search-newsflash": "analyze_newsflash_coverage"}[kind]
				if pair.compare(t, tool, whatshotObject{"keyword": args["keyword"]}, e.answer, whatshotHideFixes) == nil {
					t.Errorf("%s failed", tool)
				}
			}
		})
	}
}

func TestWhatshotAgreesOnTheCatalogAndOnArguments(t *testing.T) {
	programs := whatshotPrograms(t)
	pair := startWhatshotPair(t, programs, whatshotEverything)
	whatshotCompareCatalogs(t, pair, programs)
	refuse := func(*http.Request) (int, any) {
		return http.StatusForbidden, whatshotObject{"error": whatshotObject{"code": "FORBIDDEN", "message": "No."}, "meta": whatshotObject{"requestId": "r"}}
	}
	for line := range strings.Lines(`list_sources {"kind":null,"cursor":""}
list_sources {"limit":"5"}
list_sources {"limit":true}
list_sources {"limit":null}
list_sources {"kind":"silver"}
get_source_schema {"site":"a/b 云?&=+"}
get_source_schema {"site":""}
get_current {"site":"a","board_key":"hot"}
get_current {"site":"a","boardKey":"","freshness":"live"}
get_current_batch {"targets":[]}
get_current_batch {"targets":[{"site":"a"},{"site":""}]}
get_current_batch {"targets":"[{\"site\":\"a\"}]"}
query_history {"site":"","since":"2027-01-01T08:00:00.5+08:00","until":"2027-01-02T00:00:00+00:00"}
query_history {"since":"2027-01-01T08:00+08:00","until":"2027-01-02 00:00:00Z"}
query_history {"since":"2027-01-01 08:00-0330"}
query_history {"since":"2027-01-01 08:00"}
analyze_hot_event {"keyword":"k","until":"2027-01-01 08:00Z"}
search_history {"keyword":" Ｍａß + ② "}
get_trend_series {"site":"a","boardKey":"type=x&day=1","itemId":"i"}
list_navigation {"category":""}
fetch_category_hotlists {"category":"c","limitSites":51}
analyze_hot_event {"keyword":"k","site":null,"since":"2027-01-01T08:00:00.120+08:00","scanBudget":3}
analyze_newsflash_coverage {"keyword":"k","evidenceLimit":201}
get_weather {}`) {
		tool, args, _ := strings.Cut(strings.TrimSpace(line), " ")
		t.Run(tool+args, func(t *testing.T) { pair.compare(t, tool, json.RawMessage(args), refuse, nil) })
	}
}

// whatshotCompareCatalogs compares the tools, the probes and backend check's first line, apart from prose and the opaque hash.
func whatshotCompareCatalogs(t *testing.T, pair *whatshotPair, programs [2]string) {
	t.Helper()
	var seen [2][]any
	for i, url := range pair.urls {
		ready := whatshotFetch(t, url+"/ready", nil)
		delete(ready, "catalogHash")
		verdict, _, _ := strings.Cut(whatshotOutput(t, pair.command(t, programs[i], "backend", "check")), "\n")
		seen[i] = []any{ready, whatshotFetch(t, url+"/health", nil), verdict}
		for _, listed := range whatshotRPC(t, url, "tools/list", whatshotObject{})["tools"].([]any) {
			tool := listed.(whatshotObject)
			delete(tool["_meta"].(whatshotObject), "top.whatshot/catalogHash")
			seen[i] = append(seen[i], tool["name"], tool["annotations"], tool["_meta"], whatshotOutline(tool["inputSchema"]), whatshotOutline(tool["outputSchema"]))
		}
	}
	whatshotEqual(t, "the catalogs", seen)
}

// whatshotOutline is each property of a schema, with whether it is required, and its default.
func whatshotOutline(schema any) whatshotObject {
	properties, _ := schema.(whatshotObject)["properties"].(whatshotObject)
	required, _ := schema.(whatshotObject)["required"].([]any)
	outline := whatshotObject{}
	for name, property := range properties {
		outline[name] = []any{slices.Contains(required, any(name)), property.(whatshotObject)["default"]}
	}
	return outline
}
