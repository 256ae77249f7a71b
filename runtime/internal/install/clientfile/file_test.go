package clientfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// edit sets s.shop.env.K to "v" in a file.
func edit(path string, format Format) (changed bool, err error) {
	file, err := Open(path, format)
	if err != nil {
		return false, err
	}
	if err := file.Set("v", "s", "shop", "env", "K"); err != nil {
		return false, err
	}
	return file.Save()
}

func written(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "settings")
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// In each case, «…» is what the edit adds, and ‹…› what it removes.
var edits = map[Format][]string{
	JSONC{}: {
		"«{\n  \"s\": {\n    \"shop\": {\n      \"env\": {\n        \"K\": \"v\"\n      }\n    }\n  }\n}\n»",
		"// {\"s\": {}}\n/* off */«\n{\n  \"s\": {\n    \"shop\": {\n      \"env\": {\n        \"K\": \"v\"\n      }\n    }\n  }\n}\n»",
		"// top\n{\n\t\"n\": 1e2, /* é */\n\t\"s\": {\"shop\": {\n\t\t\"a\": \"\\u00e9\"«,» // why\n«\t\t\"env\": {\n\t\t\t\"K\": \"v\"\n\t\t}\n»\t}}\n} // end",
		"{\"s\": {\"shop\": {\"env\": {\n  \"A\": \"b\",\n«  \"K\": \"v\",\n»}}}}",
		"{\"s\": {\"shop\": {\"env\": { // none yet\n«  \"K\": \"v\"\n»}}}}",
		"{\"s\": 1,\n\"s\": {\"shop\": {\"env\": {\"K\" : ‹[1]›«\"v\"» /* kept */}}}}",
	},
	TOML{}: {
		"«[s.shop]\nenv.K = \"v\"\n»",
		"# top\nx = '''\n[s.shop]\n'''\n[s.other]\na = 1 # last«\n\n[s.shop]\nenv.K = \"v\"\n»",
		"[s.\"shop\"] # mine\na = [\n  1,\n] # why\n«env.K = \"v\"\n»\n# next\n[t]\n",
		"[s.shop.env]\nA = 'b'\n«K = \"v\"\n»[s.shop]\na = 1\n",
		"[s.shop]\nenv = { A = 'b'«, K = \"v\"» } # why\nz = 1\n",
		"[s.shop]\nenv = {«K = \"v\"»}\n",
		"[s.shop]\nenv = {'K'  =  ‹'old'›«\"v\"», B = 1}\nz = 1\n",
		"[s]\nshop.a = 1\n«shop.env.K = \"v\"\n»other.a = 2\n",
		"s = {other = {a = 1}«, shop.env.K = \"v\"»}\n",
	},
}

// without drops what is between two marks, and then every mark.
func without(text, opening, closing string) string {
	for strings.Contains(text, opening) {
		text = text[:strings.Index(text, opening)] + text[strings.Index(text, closing)+len(closing):]
	}
	return strings.NewReplacer("«", "", "»", "", "‹", "", "›", "").Replace(text)
}

func TestAnEditKeepsEveryOtherByte(t *testing.T) {
	for format, cases := range edits {
		for _, marked := range cases {
			variants := []string{marked, byteOrderMark + marked}
			if !strings.HasPrefix(marked, "«") {
				variants = append(variants, strings.ReplaceAll(marked, "\n", "\r\n"))
			}
			for _, variant := range variants {
				path, want := written(t, without(variant, "«", "»")), without(variant, "‹", "›")
				for _, first := range []bool{true, false} {
					changed, err := edit(path, format)
					if got, _ := read(path); got != want || changed != first || err != nil {
						t.Errorf("changed=%v, %v\n got %q\nwant %q", changed, err, got, want)
					}
				}
			}
		}
	}
}

func TestAFileThatHasNoPlaceIsLeftAlone(t *testing.T) {
	for format, cases := range map[Format][]string{
		JSONC{}: {`{"s": `, `[]`, `null`, `{"s": []}`, `{"s": {"shop": {"env": "x"}}}`, "\xff\xfe{\x00}\x00"},
		TOML{}:  {"[s", "a = 1\na = 2", "s = 1", "[[s]]\n", "[s.shop]\nenv = 3"},
	} {
		for _, text := range cases {
			path := written(t, text)
			_, err := edit(path, format)
			if got, _ := read(path); got != text || err == nil || !strings.Contains(err.Error(), path) {
				t.Errorf("%q became %q: %v", text, got, err)
			}
		}
	}
}

func TestSaveKeepsALinkAndAMode(t *testing.T) {
	target, link := written(t, "{}"), filepath.Join(t.TempDir(), "link")
	must(t, os.Chmod(target, 0o640))
	must(t, os.Symlink(target, link))
	_, err := edit(link, JSONC{})
	must(t, err)
	info, err := os.Stat(target)
	must(t, err)
	_, err = os.Readlink(link)
	must(t, err)
	files, _ := os.ReadDir(filepath.Dir(target))
	if text, _ := read(target); !strings.Contains(text, `"K"`) || info.Mode() != 0o640 || len(files) != 1 {
		t.Error(text, info.Mode(), files)
	}
}

func TestSaveRefuses(t *testing.T) {
	for want, meddle := range map[string]func(string) error{
		"another program": func(path string) error { return os.WriteFile(path, []byte(`{"a": 1}`), 0o600) },
		"not a writable":  func(path string) error { return os.Chmod(path, 0o400) },
	} {
		path := written(t, "{}")
		file, err := Open(path, JSONC{})
		must(t, err)
		must(t, file.Set("v", "K"))
		must(t, meddle(path))
		_, err = file.Save()
		if text, _ := read(path); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(text, "K") {
			t.Errorf("got %v and %s, want %q", err, text, want)
		}
	}
}
