package validate

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

// nearInstant matches a time with a zone that may lack its seconds, its T, or the colon in its offset.
var nearInstant = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)[Tt ](\d\d:\d\d)(:\d\d(?:\.\d+)?)?(?:[Zz]|([+-]\d\d):?(\d\d))$`)

// asRFC3339 respells a time that names one instant, unless it is RFC 3339 already.
func asRFC3339(text string) (string, bool) {
	if len(text) < len("2006-01-02T15:04Z") || text[4] != '-' || text[13] != ':' {
		return "", false
	}
	match := nearInstant.FindStringSubmatch(text)
	if match == nil {
		return "", false
	}
	zone := "Z"
	if match[4] != "" {
		zone = match[4] + ":" + match[5]
	}
	instant := match[1] + "T" + match[2] + cmp.Or(match[3], ":00") + zone
	return instant, !strings.EqualFold(instant, text)
}

// wantTime reports whether the schemas take a string only if it is a date-time.
func wantTime(alternatives []*jsonschema.Schema) bool {
	takesOtherText := func(s *jsonschema.Schema) bool { return allowsString(s) && !wantsTime(s) }
	return !slices.ContainsFunc(alternatives, takesOtherText)
}

func wantsTime(s *jsonschema.Schema) bool {
	return s.Format == "date-time" || s.Ref != nil && wantsTime(s.Ref) ||
		slices.ContainsFunc(s.AllOf, wantsTime) || len(s.AnyOf) > 0 && wantTime(s.AnyOf)
}
