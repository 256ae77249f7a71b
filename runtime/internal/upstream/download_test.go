package upstream

import (
	"net/http"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

func TestWhichRepliesAreFiles(t *testing.T) {
	const json, named = "application/json", `attachment; filename="a.json"`
	for _, c := range []struct {
		promised, mediaType, disposition, body string
		file                                   bool
	}{
		{json, json, "", "{}", false},
		{json, json, named, "{}", false},
		{"", json, "inline;filename=f.txt", "{}", false},
		{json, octetStream, "", "{}", false},
		{"", "text/csv", "", "a,b", false},
		{"", json, named, "{}", true},
		{octetStream, json, "", "{}", true},
		{json, "text/plain", `inline; filename="a"`, "", true},
		{json, "application/pdf", "", "%PDF", true},
		{"", "", "", "\xff\x00", true},
	} {
		r := &Reply{Status: http.StatusOK, Header: http.Header{"Content-Type": {c.mediaType}, "Content-Disposition": {c.disposition}}, Body: []byte(c.body)}
		if got, file := r.Download(c.promised); file != c.file || file && string(got.Body) != c.body {
			t.Errorf("%+v: got %v and %q", c, file, got.Body)
		}
	}
}

func TestDecodingTakesLinearMemory(t *testing.T) {
	for mediaType, part := range map[string]string{
		"application/x-www-form-urlencoded": "item=12345&", "application/x-ndjson": "0\n", "text/event-stream": "data: 0\n\n",
	} {
		r := &Reply{Header: http.Header{"Content-Type": {mediaType}}, Body: []byte(strings.Repeat(part, 100_000))}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		got := r.Decode()
		runtime.ReadMemStats(&after)
		if used := int(after.TotalAlloc - before.TotalAlloc); !raceOn() && used > 20*len(r.Body) || len(got.Body) < 200_000 {
			t.Errorf("%s: %d bytes took %d and gave %d", mediaType, len(r.Body), used, len(got.Body))
		}
	}
}

// raceOn reports whether the race detector is built in, which makes pools drop what they are given.
func raceOn() bool {
	info, _ := debug.ReadBuildInfo()
	return info != nil && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}
