package validate

import (
	"cmp"
	"regexp"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

// LooseTime is the format of a date-time that may lack its zone, as Java's LocalDateTime and Python's naive datetime do.
const LooseTime = "date-time-any-zone"

var looseTime = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)(?:[Tt ](\d\d:\d\d)(:\d\d)?(\.\d+)? ?(?:[Zz]|UTC|([+-]\d\d)(?::?(\d\d))?)?)?$`)

func isLooseTime(v any) bool {
	text, isText := v.(string)
	if !isText || isTime(text) {
		return true
	}
	_, err := ParseLooseTime(text)
	return err == nil
}

// ParseLooseTime reads a LooseTime. One without a zone is taken as UTC.
func ParseLooseTime(text string) (time.Time, error) {
	match := looseTime.FindStringSubmatch(text)
	if match == nil {
		return time.Parse(time.RFC3339, text)
	}
	clock, fraction, zone := match[2]+match[3], match[4], "Z"
	if match[5] != "" {
		zone = match[5] + ":" + cmp.Or(match[6], "00")
	}
	return time.Parse(time.RFC3339, match[1]+"T"+clock+"00:00:00"[len(clock):]+fraction+zone)
}

func isTime(v any) bool { return jsonschema.Formats["date-time"](v) }

// IsOnlyLooseTime reports whether v is a LooseTime and no RFC 3339 date-time.
func IsOnlyLooseTime(v any) bool { return !isTime(v) && isLooseTime(v) }
