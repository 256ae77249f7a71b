package value

import (
	"encoding/json"
	"errors"
	"math/big"
	"strings"
	"testing"
)

func TestDecodeRefuses(t *testing.T) {
	for _, text := range []string{
		``, `{"a":1,"a":2}`, "\"\xff\"", `1 2`, `[1,]`, `1e-9999999`, `1e99999999999999999999`,
		strings.Repeat("9", 401), strings.Repeat("[", 101) + strings.Repeat("]", 101),
	} {
		if v, err := Decode([]byte(text)); err == nil {
			t.Errorf("%.30q: got %v, want an error", text, v)
		}
	}
}

func TestPlain(t *testing.T) {
	for given, want := range map[json.Number]string{"1e3": "1000", "-0.0": "0", "10.50": "10.5", "-12E-4": "-0.0012", "1e999999999": "1e999999999"} {
		if got := Plain(given); got != want {
			t.Errorf("%s: got %s, want %s", given, got, want)
		}
	}
}

func TestPatchKeepsWhatTheTypeCouldNotHold(t *testing.T) {
	decode := func(text string) any { v, _ := Decode([]byte(text)); return v }
	original := decode(`{"extra":1.10,"gone":1,"list":[{"id":1,"n":"a","x":1},{"id":2,"n":"b","x":2}]}`)
	before := decode(`{"gone":1,"list":[{"id":1,"n":"a"},{"id":2,"n":"b"}]}`)
	for after, want := range map[string]string{
		`[{"id":2,"n":"b"},{"id":1,"n":"a"}]`:          `[{"id":2,"n":"b","x":2},{"id":1,"n":"a","x":1}]`,
		`[{"id":2,"n":"b"}]`:                           `[{"id":2,"n":"b","x":2}]`,
		`[{"id":2,"n":"a"},{"id":1,"n":"b"}]`:          `[{"id":2,"n":"a","x":2},{"id":1,"n":"b","x":1}]`,
		`[{"id":0,"n":"b"},{"id":0,"n":"a"}]`:          `[{"id":0,"n":"b","x":2},{"id":0,"n":"a","x":1}]`,
		`[{"id":1,"n":"a"},{"id":3},{"id":2,"n":"b"}]`: `[{"id":1,"n":"a","x":1},{"id":3},{"id":2,"n":"b","x":2}]`,
		`[{"id":0,"n":"*"},{"id":0,"n":"*"}]`:          "",
	} {
		got, err := Patch(original, before, decode(`{"new":null,"list":`+after+`}`))
		if want == "" && !errors.Is(err, ErrUntraceable) || want != "" && string(Append(nil, got)) != `{"extra":1.10,"list":`+want+`,"new":null}` {
			t.Errorf("%s: got %s, %v", after, Append(nil, got), err)
		}
	}
}

// What decodes is JSON, survives being written, and keeps its exact number.
func FuzzDecode(f *testing.F) {
	for _, text := range []string{`{"b":[1.50,null],"a":"\u00e9\n"}`, `-0.0e-0`, `123456789012345678901234567890E-35`, `0.001e+5`} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		v, err := Decode(text)
		if err != nil {
			return
		}
		if again, err := Decode(Append(nil, v)); err != nil || !Equal(v, again) || !json.Valid(text) {
			t.Fatalf("%s does not read back: %v", Append(nil, v), err)
		}
		if n, isNumber := v.(json.Number); isNumber {
			want, _ := new(big.Rat).SetString(string(n))
			if digits, _ := want.FloatPrec(); Plain(n) != want.FloatString(digits) {
				t.Fatalf("%s is spelled %s", n, Plain(n))
			}
		}
	})
}

func TestAGoValueThatIsNotJSONIsNeverWritten(t *testing.T) {
	for _, v := range []any{5, 5.5, []string{"a"}, map[string]string{}, struct{}{}} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("a %T was written", v)
				}
			}()
			Append(nil, Object{"amount": v})
		}()
	}
}
