package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgen/mcpgen/cmd/whatshot-mcp/internal/analysis"
	"github.com/mcpgen/mcpgen/cmd/whatshot-mcp/internal/boardkey"
	"github.com/mcpgen/mcpgen/generated/whatshot"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/cli"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

const (
	exitIncompatible = 5
	metaPrefix       = "top.whatshot/"
	// always is the capability of the one tool that needs none.
	always = "capabilities"
)

// needs names the feature that each tool depends on.
var needs = map[string]string{
	"whatshot_get_capabilities":           always,
	"whatshot_list_sources":               "sources",
	"whatshot_get_source_schema":          "sourceSchema",
	"whatshot_get_current":                "current",
	"whatshot_get_current_batch":          "batchCurrent",
	"whatshot_query_history":              "history",
	"whatshot_search_history":             "historySearch",
	"whatshot_get_trend_series":           "trendSeries",
	"whatshot_get_data_coverage":          "coverage",
	"whatshot_analyze_hot_event":          "historySearch",
	"whatshot_analyze_newsflash_coverage": "historySearch",
	"whatshot_list_navigation":            "navigation",
	"whatshot_fetch_category_hotlists":    "navigation",
}

// profileNeeds names the features that each profile promises.
var profileNeeds = map[whatshot.CapabilityProfile][]string{
	whatshot.CapabilityProfileCoreRead:    {"sources", "sourceSchema", "current"},
	whatshot.CapabilityProfileHistoryRead: {"history", "historySearch", "trendSeries", "coverage"},
}

// features are the backend's, by name. Every default has been filled in.
func features(c *whatshot.BackendCapabilities) map[string]bool {
	f := &c.Features
	return map[string]bool{
		always: true, "sources": *f.Sources, "sourceSchema": *f.SourceSchema, "current": *f.Current, "batchCurrent": *f.BatchCurrent,
		"history": *f.History, "historySearch": *f.HistorySearch, "trendSeries": *f.TrendSeries, "coverage": *f.Coverage, "navigation": *f.Navigation,
	}
}

// startup reads the backend's capabilities once, and freezes the server on them.
type startup struct {
	server   *call.Server
	analyses *analysis.Analyses
	limits   *limits
}

func (s startup) run(ctx context.Context, client call.Client) (cli.Started, error) {
	snapshot, err := whatshot.Client{Client: client}.WhatshotGetCapabilities(ctx, whatshot.WhatshotGetCapabilitiesArgs{})
	if len(snapshot.Profiles) == 0 { // a default that the exported schema does not carry
		snapshot.Profiles = []whatshot.CapabilityProfile{whatshot.CapabilityProfileCoreRead}
	}
	if err == nil {
		err = consistent(&snapshot)
	}
	if err != nil {
		return cli.Started{}, exitFor(fault.From(err))
	}
	s.analyses.PageSize = *snapshot.Limits.MaxResultItems
	s.limits.usualDays, s.limits.mostDays = *snapshot.Limits.DefaultHistoryDays, *snapshot.Limits.MaxHistoryDays
	var frozen whatshot.Hooks
	frozen.WhatshotGetCapabilities.Replace = func(context.Context, whatshot.WhatshotGetCapabilitiesArgs) (whatshot.BackendCapabilities, error) {
		return snapshot, nil
	}
	s.server.Attach(&frozen)
	hash := s.register(features(&snapshot))

	var profiles []string
	for _, profile := range snapshot.Profiles {
		profiles = append(profiles, string(profile))
	}
	backend := snapshot.Backend
	return cli.Started{
		Summary: fmt.Sprintf("%s %s; contract=1; boardKeyVersion=%d; profiles=%s", backend.Name, backend.Version, boardkey.Version, strings.Join(profiles, ",")),
		Ready: encode(object{
			"catalogHash": hash, "backend": object{"name": backend.Name, "version": backend.Version},
			"contractVersion": "1", "boardKeyVersion": boardkey.Version,
		}),
	}, nil
}

// object is a JSON object.
type object = map[string]any

func encode(o object) catalog.JSON {
	text, _ := json.Marshal(o, json.Deterministic(true), jsontext.AllowInvalidUTF8(true)) // strings and numbers always encode
	return catalog.JSON(text)
}

// register keeps the tools whose feature is on, and returns the hash of their catalog.
func (s startup) register(on map[string]bool) string {
	listing := sha256.New()
	s.server.Keep(func(t *catalog.Tool) bool {
		if on[needs[t.Name]] {
			listing.Write(t.AppendListing(nil))
		}
		return on[needs[t.Name]]
	})
	hash := fmt.Sprintf("%x", listing.Sum(nil))
	s.server.Catalog.ListMeta = encode(object{metaPrefix + "catalogHash": hash})
	s.server.Keep(func(t *catalog.Tool) bool {
		availability, scopes := "universal", []any{"data:read"}
		switch needs[t.Name] {
		case "navigation":
			availability = "cloud"
		case always:
			scopes = []any{}
		}
		t.Meta = encode(object{
			metaPrefix + "toolAvailability": availability, metaPrefix + "requiredCapability": needs[t.Name],
			metaPrefix + "requiredScopes": scopes, metaPrefix + "catalogHash": hash,
		})
		return true
	})
	return hash
}

// consistent checks the rules that span several fields.
func consistent(c *whatshot.BackendCapabilities) error {
	broken := func(format string, args ...any) error {
		return fault.New(fault.ContractViolation, "the capabilities break the contract: "+format, args...)
	}
	on := features(c)
	for _, profile := range c.Profiles {
		for _, feature := range profileNeeds[profile] {
			if !on[feature] {
				return broken("the profile %s needs the feature %s", profile, feature)
			}
		}
	}
	switch {
	case !slices.Contains(c.Profiles, whatshot.CapabilityProfileCoreRead):
		return broken("profiles lacks %s", whatshot.CapabilityProfileCoreRead)
	case len(c.Features.Kinds) == 0:
		return broken("features.kinds is empty")
	case *c.Limits.DefaultHistoryDays > *c.Limits.MaxHistoryDays:
		return broken("defaultHistoryDays is above maxHistoryDays")
	}
	return nil
}

func exitFor(failure *fault.Error) error {
	code, prefix, text := cli.ExitContract, "backend contract check failed: ", backendError(failure)
	switch {
	case failure.Code == fault.ContractViolation && statesAnotherKeyVersion(failure.Reply):
		code, prefix = exitIncompatible, "backend compatibility check failed: "
		text = fmt.Sprintf("CAPABILITY_UNAVAILABLE: this server needs boardKeyVersion %d", boardkey.Version)
	case failure.Status == 0 && failure.Retryable:
		code, prefix = cli.ExitUnavailable, "backend unavailable: "
	}
	return &cli.ExitError{Code: code, Err: errors.New(prefix + text)}
}

// statesAnotherKeyVersion reports whether capabilities that break the contract give a boardKeyVersion that is not ours.
func statesAnotherKeyVersion(reply []byte) bool {
	var capabilities struct {
		Data map[string]any `json:"data"`
	}
	_ = json.Unmarshal(reply, &capabilities) // a reply of another shape states no version
	version, stated := capabilities.Data["boardKeyVersion"]
	return stated && version != float64(boardkey.Version)
}
