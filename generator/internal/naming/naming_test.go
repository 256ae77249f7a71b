package naming

import (
	"go/token"
	"regexp"
	"strconv"
	"testing"
)

func TestSpellings(t *testing.T) {
	for name, want := range map[string][2]string{
		"getHTTPStatus": {"get_http_status", "GetHTTPStatus"},
		"listUserIDs":   {"list_user_ids", "ListUserIDs"},
		"café-menu.v2":  {"cafe_menu_v2", "CaféMenuV2"},
		"2fa":           {"2fa", "X2fa"},
		"名":             {"u540d", "X名"},
		"!!":            {"", "X"},
	} {
		if got := [2]string{Snake(name), Exported(name)}; got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestSetCountsOn(t *testing.T) {
	set := Set{}
	set.TakeFolded("ITEM")
	for n := 2; n < 50_000; n++ {
		if got := set.TakeFolded("Item"); got != "Item"+strconv.Itoa(n) {
			t.Fatalf("namesake %d is %s", n, got)
		}
	}
}

func FuzzNames(f *testing.F) {
	for _, name := range []string{"", "func", "İß ǅ", "a\u0301\xff", "٣ ½", "IDs"} {
		f.Add(name)
	}
	portable := regexp.MustCompile(`^[a-z0-9_]{0,50}$`)
	f.Fuzz(func(t *testing.T, name string) {
		if id := Exported(name); !token.IsIdentifier(id) || !token.IsExported(id) {
			t.Errorf("%q is not an exported identifier", id)
		}
		if tool := Shorten(Snake(name), MaxTool); !portable.MatchString(tool) {
			t.Errorf("%q is not a portable name", tool)
		}
	})
}
