package redact

import (
	"testing"

	"github.com/mcpgen/mcpgen/internal/value"
)

func TestJSON(t *testing.T) {
	r := New().WithFields([]string{"pin_code"}, []string{"ssn"}).WithSecrets("own/key+1", "abc").WithPrefixes([]string{"sk_", "at_"})
	for _, c := range [][2]string{
		{`{"accessToken": "x", "API-Key": 7, "pinCode": [1]}`, `{"accessToken":"[redacted]","API-Key":"[redacted]","pinCode":"[redacted]"}`},
		{`[{"a":{"client_secret":{"value":"x}"}},"b":1}]`, `[{"a":{"client_secret":"[redacted]"},"b":1}]`},
		{`{"pass\u0077ord":"x"}`, `{"password":"[redacted]"}`},
		{`{"authorization":{"id":"a","cvv":123}}`, `{"authorization":{"id":"a","cvv":"[redacted]"}}`},
		{`{"url":"?k=own%2Fkey%2B1","note":"own\/key+1!"}`, `{"url":"?k=[redacted]","note":"[redacted]!"}`},
		{`"use\nsk_live_4eC39HqL."`, `"use\n[redacted]."`},
		{`{"next_page_token":"x","token_balance":1,"businessName":"b","authorization_method":"m","ssn":"1"}`, ""},
		{`{"password":null,"secret":false,"token":"","n":9007199254740993.10}`, ""},
		{`["token","password",{"note":"\"secret\":\"x\\"},"Bearer of bad news","abc"]`, ""},
		{`{"at_renewal_date":"task_12345678","sk_1":0}`, ""},
	} {
		want := c[1]
		if want == "" {
			want = c[0]
		}
		if got, err := r.JSON([]byte(c[0])); string(got) != want {
			t.Errorf("%s:\n got %s %v\nwant %s", c[0], got, err, want)
		}
	}
}

func TestForm(t *testing.T) {
	if got := string(New().Form([]byte("card%5Bcvc%5D=123&card%5Bname%5D=a&password=b"))); got != "card%5Bcvc%5D=[redacted]&card%5Bname%5D=a&password=[redacted]" {
		t.Error(got)
	}
}

func TestProse(t *testing.T) {
	got := New().Prose("a@example.com paid with 4242 4242 4242 4242, Bearer abcdefghijklmnop1, password: hunter2 on 2030-01-02 for pay_123")
	if want := "[redacted] paid with [redacted], [redacted], [redacted] on 2030-01-02 for pay_123"; got != want {
		t.Error(got)
	}
}

// slowly redacts a decoded value, as a model for the scanner.
func slowly(r *Redactor, v any) any {
	switch v := v.(type) {
	case []any:
		for i := range v {
			v[i] = slowly(r, v[i])
		}
	case value.Object:
		for name, member := range v {
			quoted := value.AppendString(nil, name)
			if r.reach(quoted[1 : len(quoted)-1]).covers(value.Append(nil, member)) {
				v[name] = Mask
			} else {
				v[name] = slowly(r, member)
			}
		}
	}
	return v
}

func FuzzJSON(f *testing.F) {
	f.Add(`{"a\\":{"token":["x",{"secret":"}\""}]},"password":1e3}`)
	f.Add(`"\\"`)
	r := New()
	f.Fuzz(func(t *testing.T, text string) {
		out, err := r.JSON([]byte(text))
		in, decodeErr := value.Decode([]byte(text))
		if decodeErr != nil {
			return
		}
		if got, _ := value.Decode(out); err != nil || !value.Equal(got, slowly(r, in)) {
			t.Errorf("%s gave %s, %v", text, out, err)
		}
	})
}
