package redact

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgen/mcpgen/internal/mark"
)

const random = "q7Zp2LmX9vK4tR8wN3bY"

// expect takes pairs of what goes in and what comes out, in which ~ is a random value and # the mark. "" means no change.
func expect(t *testing.T, redact func([]byte) []byte, cases ...[2]string) {
	t.Helper()
	expand := strings.NewReplacer("~", random, "##", mark.Tagged, "#", mark.Hidden).Replace
	for _, c := range cases {
		if got, want := redact([]byte(expand(c[0]))), expand(cmp.Or(c[1], c[0])); string(got) != want {
			t.Errorf("%s:\n got %s\nwant %s", c[0], got, want)
		}
	}
}

func asJSON(r *Redactor) func([]byte) []byte {
	return func(text []byte) []byte {
		out, _ := r.JSON(text)
		return out
	}
}

func TestNameAndShapeDecideTogether(t *testing.T) {
	expect(t, asJSON(New()), [][2]string{
		{`{"accessToken": "x", "API-Key": 7, "SMTP_PASSWORD": ["a"]}`, `{"accessToken":"#","API-Key":"#","SMTP_PASSWORD":["#"]}`},
		{`{"pass\u0077ord":"x"}`, `{"password":"#"}`},
		{`{"token":{"id":"~","value":"~"}}`, `{"token":{"id":"~","value":"#"}}`},
		{`{"authorization":{"code":"~","cvv":123}}`, `{"authorization":{"code":"~","cvv":"#"}}`},
		{`[{"name":"DB_PASSWORD","value":"a"},{"name":"DB_HOST","value":"a"}]`, `[{"name":"DB_PASSWORD","value":"#"},{"name":"DB_HOST","value":"a"}]`},
		{`{"c":"{ \"password\": 1, \"a\": \"\\u00e9\" }"}`, `{"c":"{ \"password\": \"#\", \"a\": \"\\u00e9\" }"}`},
		{`"https://u:p@h/?access_token=~&a=1"`, `"https://u:#@h/?access_token=#&a=1"`},
		{`{"card[number]":"4242424242424242","card[name]":"a"}`, `{"card[number]":"#","card[name]":"a"}`},
		{`{"token":"USDC","paging":{"token":"~"},"next_page_token":"~","token_balance":1,"secrets":[{"name":"DEPLOY_KEY"}]}`},
		{`{"password":null,"secret":false,"token":"","n":9007199254740993.10}`},
		{`["token","password","Bearer of bad news"]`},
	}...)
}

func TestPathsApplyAtTheirPlace(t *testing.T) {
	r := New().WithFields([]string{"pin_code", "$.reference.type", "bank.number", "$.vault.*.v"}, []string{"ssn"}).WithFields(nil, []string{"$.a.token"})
	expect(t, asJSON(r), [][2]string{
		{`{"x":{"pinCode": { "a": [1] }},"ssn":"1"}`, `{"x":{"pinCode":"#"},"ssn":"1"}`},
		{`{"type":"a","reference":[{"type":"b"}],"x":{"reference":{"type":"c"}}}`, `{"type":"a","reference":[{"type":"#"}],"x":{"reference":{"type":"c"}}}`},
		{`{"number":1,"x":{"bank":{"number":2}}}`, `{"number":1,"x":{"bank":{"number":"#"}}}`},
		{`{"vault":{"a":{"v":1},"v":2}}`, `{"vault":{"a":{"v":"#"},"v":2}}`},
		{`{"a":{"token":"~"},"token":"~"}`, `{"a":{"token":"~"},"token":"#"}`},
	}...)
	expect(t, r.Form, [2]string{"reference%5Btype%5D=a&type=b&card%5Bcvc%5D=123&u=a%3Fapi_key%3D~", "reference%5Btype%5D=#&type=b&card%5Bcvc%5D=#&u=a%3Fapi_key%3D#"})
}

func TestKnownSecrets(t *testing.T) {
	r := New().WithFields(nil, []string{"note"}).WithSecrets("own/key+1", "abc", "sandbox").WithPrefixes([]string{"sk_", "at_"})
	expect(t, asJSON(r), [][2]string{
		{`{"url":"?k=own%2Fkey%2B1","note":"own\/key+1!","own/key+1":1}`, `{"url":"?k=#","note":"#!","#":1}`},
		{`"use sk_4eC39HqL9."`, `"use ##."`},
		{`{"token":"sandbox","m":"bad password sandbox"}`, `{"token":"#","m":"bad password #"}`},
		{`{"sandbox":true,"env":"sandbox","url":"https://sandbox.example/abc","at_renewal_date":"task_12345678"}`},
	}...)
}

func TestAFileKeepsAllItsOtherBytes(t *testing.T) {
	const key = "clé-4471-x"
	r := New().WithSecrets(key)
	for _, encode := range []func(string) []byte{latin1, wide(binary.LittleEndian), wide(binary.BigEndian)} {
		if got, found := r.Known(encode("José password=a " + key)); !found || !bytes.Equal(got, encode("José password=a "+mark.Tagged)) {
			t.Errorf("got %q", got)
		}
		if got, found := r.Known(encode("José")); found || !bytes.Equal(got, encode("José")) {
			t.Errorf("got %q", got)
		}
	}
}

func TestDocument(t *testing.T) {
	expect(t, New().Document, [][2]string{
		{`<u k="1" apiKey='a b'><x:Password t="1">a</x:Password></u>`, `<u k="1" apiKey='#'><x:Password t="1">#</x:Password></u>`},
		{"access_token=a&scope=b", "access_token=#&scope=b"},
		{"user,password,note\r\na,\"b,c\",d\r\ne,f", "user,password,note\r\na,#,d\r\ne,#"},
		{`{"secret": {"a": "}"}, "n": NaN, "cvv": 12, "password": "cut sho`, `{"secret": #, "n": NaN, "cvv": #, "password": "#`},
		{"db:\n  password: tiger\nAuthorization: Bearer ~\n", "db:\n  password: #\nAuthorization: Bearer #\n"},
		{"login <password> [host]; password = getpass(); f(token=token)"},
	}...)
}

func TestAPersonSeesWhatCouldBeAPayee(t *testing.T) {
	expect(t, asJSON(New().ForArguments()), [][2]string{
		{`{"token":"USDC","to":{"token":"5b1f3c9e-7a44-4d0b-9c55-0e2f6a8d1b37"},"destination_token":"ba_~"}`},
		{`{"password":"a","token":"~"}`, `{"password":"#","token":"#"}`},
	}...)
}

func TestACredentialIsHiddenUnderAnyName(t *testing.T) {
	expect(t, asJSON(New().ForCredential()), [2]string{`{"id":"~","a":{"sha1":"~"},"b":"c"}`, `{"id":"~","a":{"sha1":"#"},"b":"c"}`})
	expect(t, asJSON(New().ForRecord()), [][2]string{
		{`{"id":4,"key_id":"key_1","name":"ci","scopes":["read:user"],"active":true,"until":"2030-01-02"}`},
		{`{"word":"tiger","code":123456,"id":"~","name":"is ~","secret_id":"a","~":[]}`, `{"word":"#","code":null,"id":"#","name":"#","secret_id":"#","#":[]}`},
		{`"tiger"`, `"#"`},
	}...)
}

func TestProse(t *testing.T) {
	got := New().Prose("a@example.com paid with 4242 4242 4242 4242, Bearer abcdefghijklmnop1, password: hunter2 on 2030-01-02 for pay_123")
	if want := "[redacted] paid with [redacted], [redacted], [redacted] on 2030-01-02 for pay_123"; got != want {
		t.Error(got)
	}
}

// FuzzJSON holds the walker to the JSON library: they accept the same texts, and differ only by marks.
func FuzzJSON(f *testing.F) {
	for _, s := range samples(f) {
		f.Add(s.reply)
	}
	f.Add("[ -0.1e+2, \"\\ud800\xff\\/\", {\"a\" :{ } ,\"\":[]} ]\n")
	r := New().WithFields([]string{"a.b"}, nil).WithSecrets("own-key-1", "sandbox").WithPrefixes([]string{"k_"})
	f.Fuzz(func(t *testing.T, text string) {
		format := func(text []byte) ([]byte, error) {
			return jsontext.AppendFormat(nil, text, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
		}
		want, wantErr := format([]byte(text))
		got, err := r.JSON([]byte(text))
		if (err == nil) != (wantErr == nil) {
			t.Fatalf("got %v, want %v", err, wantErr)
		}
		if err != nil {
			return
		}
		if again, err := format(got); err != nil || !bytes.Equal(again, got) || !utf8.Valid(got) {
			t.Fatalf("%s is not valid and compact", got)
		}
		if !bytes.Equal(got, want) && !bytes.Contains(got, []byte(mark.Hidden)) || bytes.Contains(got, []byte(`"own-key-1`)) {
			t.Errorf("got %s from %s", got, want)
		}
	})
}

// FuzzDocument checks that no text which was changed could be written back.
func FuzzDocument(f *testing.F) {
	for _, s := range samples(f) {
		f.Add(s.reply)
	}
	r := New().WithFields([]string{"a"}, nil).WithSecrets("own-key-1", "sandbox").WithPrefixes([]string{"k_"})
	f.Fuzz(func(t *testing.T, text string) {
		for _, got := range [][]byte{r.Document([]byte(text)), r.Form([]byte(text))} {
			if string(got) != text && mark.Find(string(got)) != mark.Secret {
				t.Errorf("%q could be sent", got)
			}
		}
	})
}
