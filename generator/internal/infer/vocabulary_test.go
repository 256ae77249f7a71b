package infer

import (
	"math/bits"
	"slices"
	"strings"
	"testing"
)

func TestEveryClassHasAName(t *testing.T) {
	if names, classes := len(strings.Fields(classNames)), bits.Len64(uint64(neutral)); names != classes {
		t.Errorf("%d names for %d classes", names, classes)
	}
}

func TestBadVocabulary(t *testing.T) {
	good := string(vocabularyFile)
	for data, want := range map[string]string{
		good + "colours: [red]\n": "unknown class colours",
		"reading: [get]":          "class listing has no terms",
		"reading: [Get]":          `"Get" is not one or two lower-case words`,
		"reading: [a b c]":        `"a b c" is not one or two lower-case words`,
	} {
		if _, err := parseVocabulary([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestScan(t *testing.T) {
	for text, want := range map[string][]string{
		"getAPIKeys":           {"get", "api-key"},
		"apikeys":              {"api-key"},
		"PAYMENT_METHODS":      {"payment-method"},
		"v2/payments":          {"", "payment"},
		"resetPINs":            {"reset", "pin"},
		"bounties, été refund": {"bounty", "", "refund"},
	} {
		var got []string
		for _, term := range builtin().scan(nil, text) {
			got = append(got, term.name)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
