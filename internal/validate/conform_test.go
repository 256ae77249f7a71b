package validate

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

var tree = []catalog.Definition{{Name: "Tree", Schema: `{"type":"object","properties":{"a":{"type":"array","items":{"$ref":"Tree"}},"b":{"type":"integer","default":7}}}`}}

// sample is a schema, with a source of values that mostly fit it.
type sample struct {
	schema string
	value  func() string
}

type sampler struct{ *rand.Rand }

func (r sampler) pick(texts ...string) string { return texts[r.IntN(len(texts))] }

func (r sampler) leaf(schema string, values ...string) sample {
	return sample{schema, func() string { return r.pick(values...) }}
}

func (r sampler) sample(depth int) sample {
	s := r.exact(depth)
	return sample{s.schema, func() string {
		if r.IntN(25) == 0 {
			return r.pick(`null`, `1`, `1.5`, `"x"`, `true`, `[]`, `{}`, `1e999999`, `"\ud800"`, "\"\xff\"", `{"z":1,"z":2}`, `[1,`)
		}
		return s.value()
	}}
}

func (r sampler) exact(depth int) sample {
	leaves := []sample{
		r.leaf(`{"type":"string","title":"T"}`, `"a"`, `"\u00e9\n\/<\u2028"`, `"é"`, `""`),
		r.leaf(`{"type":["string","null"],"default":"d"}`, `"a"`, `null`),
		r.leaf(`{"type":"string","minLength":1,"x-pattern":"^(?!b)"}`, `"a"`, `"a"`, `"b"`, `""`),
		r.leaf(`{"type":["string","null"],"enum":["a"]}`, `"a"`, `null`),
		r.leaf(`{"type":"string","format":"date-time"}`, `"2031-05-04T08:00:00Z"`, `"2031-05-04T08:00:00.120+00:00"`, `"2031-05-04 08:00"`, `"2031-05-04T8:00:00,5Z"`, `"2031-05-04T08:00:00+24:60"`, `"2031-13-04T08:00:00Z"`),
		r.leaf(`{"type":"string","format":"date"}`, `"2031-05-04"`, `"May"`),
		r.leaf(`{"type":"integer"}`, `1`, `-0`, `2.0`, `1e2`, `2.5`, `123456789012345678901234567890`),
		r.leaf(`{"type":"number","minimum":0}`, `1.10`, `0`, `-1`),
		r.leaf(`{"type":["integer","null"],"minimum":1,"maximum":9}`, `0`, `1`, `9`, `10`, `1.0`, `null`),
		r.leaf(`{"type":"integer","minimum":0.5,"maximum":1e30}`, `0`, `1`),
		r.leaf(`{"type":"integer","format":"int32"}`, `1`, `4294967296`),
		r.leaf(`{"type":["number","string"],"minLength":2,"maxLength":3}`, `"é"`, `"é\n"`, `"ééé"`, `"abcd"`, `5`),
		r.leaf(`{"enum":["a",1,true]}`, `"a"`, `"\u0061"`, `1.0`, `true`, `false`, `2`),
		r.leaf(`{"type":"number"}`, `1.10`, `1E-2`),
		r.leaf(`{"type":"boolean","default":false}`, `true`, `false`),
		r.leaf(`{}`, `{"b":1,"a":[]}`, `null`),
		r.leaf(`{"$ref":"Tree"}`, `{"a":[{},{"b":1}]}`, `{"a":[{"b":"1"}]}`, strings.Repeat(`{"a":[`, 51)+strings.Repeat(`]}`, 51)),
	}
	if depth == 0 {
		return leaves[r.IntN(len(leaves))]
	}
	a, b := r.sample(r.IntN(depth)), r.sample(r.IntN(depth))
	switch r.IntN(5) {
	case 0:
		return sample{`{"type":"array","items":` + a.schema + r.pick(``, ``, `,"uniqueItems":true`, `,"maxItems":1`) + `}`, func() string {
			return r.pick(`[]`, `[ `+a.value()+` ]`, `[`+a.value()+`,`+a.value()+`]`)
		}}
	case 1:
		union := r.pick(a.schema+`,{"type":"null"}`, `{"type":"null"},`+a.schema, a.schema+`,`+b.schema)
		return sample{`{"anyOf":[` + union + `]` + r.pick(``, `,"default":null`, `,"not":{"type":"null"}`) + `}`, func() string { return r.pick(a.value(), a.value(), `null`) }}
	}
	more := r.pick(``, `,"required":["a"]`, `,"required":["a"],"additionalProperties":false`, `,"required":["c"]`, `,"additionalProperties":{"type":"string"}`, `,"minProperties":2`)
	return sample{`{"type":"object","properties":{"a":` + a.schema + `,"m":` + b.schema + `}` + more + `}`, func() string {
		first, second := `"a":`+a.value(), `"\u006d": `+b.value()
		return `{` + r.pick(first, second, second+`,`+first, first+`,`+second, `"z":[],`+second+`,"c":"1",`+first, first+`,`+first, first+`,"c":"1","c":"1"`) + `}`
	}}
}

// holdsToLibrary requires the verdict and the bytes that the library and Complete give.
func holdsToLibrary(t *testing.T, s *Schema, text string) (valid bool) {
	t.Helper()
	decoded, err := value.Decode([]byte(text))
	valid = err == nil && len(s.Check("$", decoded)) == 0
	got, ok := s.Conform([]byte(text), "")
	if ok != valid {
		t.Fatalf("%s: the library says %t, and Conform %t", text, valid, ok)
	}
	if valid {
		decoded = s.Complete(decoded)
		if want := string(value.Append(nil, decoded)); string(got) != want {
			t.Fatalf("%s: got %s, want %s", text, got, want)
		}
	}
	if got, ok := s.Conform([]byte(text), "a"); ok && (!valid || string(got) != string(value.Append(nil, decoded.(value.Object)["a"]))) {
		t.Fatalf("%s: its member came out as %s", text, got)
	}
	return valid
}

func TestConformAgreesWithTheLibrary(t *testing.T) {
	r, compiler, verdicts := sampler{rand.New(rand.NewPCG(1, 2))}, NewCompiler(tree), map[bool]int{}
	for i := range 600 {
		sample := r.sample(3)
		s, err := compiler.CompileReply(catalog.JSON(sample.schema))
		if err != nil {
			t.Fatal(err)
		}
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Log(sample.schema)
			for range 40 {
				verdicts[holdsToLibrary(t, s, sample.value())]++
			}
		})
	}
	if verdicts[true] < 5000 || verdicts[false] < 5000 {
		t.Errorf("the samples are one-sided: %v", verdicts)
	}
}

func TestAnOutlineCoversWhatPydanticWrites(t *testing.T) {
	s, err := NewCompiler(tree).CompileReply(`{"type":"object","title":"T","additionalProperties":false,"required":["at"],"properties":{
		"at":{"anyOf":[{"type":"string","format":"date-time"},{"type":"null"}],"default":null},"tree":{"$ref":"Tree","description":"D"}}}`)
	if err != nil {
		t.Fatal(err)
	}
	o := outliner{}.of(s.root, false)
	if o.kind != anObject || o.fields[0].kind != aScalar || !o.fields[0].nullable || o.fields[1].fields[0].kind != aList {
		t.Errorf("parts are left to the library: %+v", o)
	}
}

func FuzzConform(f *testing.F) {
	s, err := NewCompiler(tree).CompileReply(`{"$ref":"Tree"}`)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(`{"z":"\u00e9","b":1.0,"a":[{"a":[]},{}]}`)
	f.Fuzz(func(t *testing.T, text string) { holdsToLibrary(t, s, text) })
}
