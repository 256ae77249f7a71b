package mcp_test

import (
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

// listedGuides returns the names of a session's prompts, and of its resources.
func listedGuides(t *testing.T, session *sdk.ClientSession) (prompts, resources string) {
	t.Helper()
	for p, err := range session.Prompts(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		prompts += p.Name + " "
	}
	for r, err := range session.Resources(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		resources += r.Name + " "
	}
	return prompts, resources
}

func TestGuidesArePromptsAndResourcesForThoseWhoMayFollowThem(t *testing.T) {
	s := shop.NewServer(payments.Hooks{}, nil)
	s.Catalog.Guides = []catalog.Guide{
		{Name: "audit", Title: "Audit", Tools: []string{"get_payment"}, Text: "# Audit\n"},
		{Name: "refund", Title: "Refund", Tools: []string{"get_payment", "refund_payment"}, Text: "# Refund\n"},
	}
	texts := map[string]string{"audit": "# Audit\n", "refund": "# Refund\n", "safety": "After outcome_unknown"}
	h := servertest.Start(t, s, shop.API)
	for profile, offered := range map[catalog.Profile]string{catalog.ProfileAdmin: "audit refund safety ", catalog.ProfileReadOnly: "audit "} {
		for _, way := range [][2]string{{"stdio", "2024-11-05"}, {"stdio", "2026-07-28"}, {"http", "2025-11-25"}, {"http", "2026-07-28"}} {
			t.Run(string(profile)+" "+way[0]+" "+way[1], func(t *testing.T) {
				h.Caller.Profile = profile
				session := shop.Connect(t, h, way[0], way[1], nil)
				if can := session.InitializeResult().Capabilities; can.Prompts == nil || can.Resources == nil {
					t.Errorf("declares %+v", can)
				}
				if prompts, resources := listedGuides(t, session); prompts != offered || resources != offered {
					t.Errorf("lists the prompts %q and the resources %q", prompts, resources)
				}
				for name, text := range texts {
					prompt, promptErr := session.GetPrompt(t.Context(), &sdk.GetPromptParams{Name: name})
					read, readErr := session.ReadResource(t.Context(), &sdk.ReadResourceParams{URI: "guide:" + name})
					if want := strings.Contains(offered, name); (promptErr == nil) != want || (readErr == nil) != want {
						t.Fatalf("%s: %v, %v", name, promptErr, readErr)
					} else if !want {
						continue
					}
					got := read.Contents[0]
					if !strings.Contains(got.Text, text) || got.MIMEType != "text/markdown" || prompt.Messages[0].Content.(*sdk.TextContent).Text != got.Text {
						t.Errorf("%s: read %+v, and the prompt is %+v", name, got, prompt.Messages[0].Content)
					}
				}
			})
		}
	}
}

func TestAServerWithoutGuidesHasNoPrompts(t *testing.T) {
	s := payments.New(payments.Hooks{})
	s.Catalog.Guides = nil
	s.Keep(func(tool *catalog.Tool) bool { return tool.Safety.ReadOnly() })
	session := shop.Connect(t, servertest.Start(t, s, shop.API), "http", "2025-11-25", nil)
	if _, err := session.ListPrompts(t.Context(), nil); err == nil || session.InitializeResult().Capabilities.Prompts != nil {
		t.Errorf("prompts are offered: %v", err)
	}
}
