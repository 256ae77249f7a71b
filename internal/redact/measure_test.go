package redact

import (
	"crypto/sha256"
	"encoding/base64"
	"math/rand/v2"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// splitSeed was fixed before any rule was written.
const splitSeed = "15"

var alphabets = func() map[string]string {
	const digits, small = "0123456789", "abcdefghijklmnopqrstuvwxyz"
	large := strings.ToUpper(small)
	return map[string]string{
		"num": digits, "hex": digits + "abcdef", "HEX": digits + "ABCDEF", "low": digits + small, "UP": digits + large,
		"mix": digits + small + large, "url": digits + small + large + "-_", "b64_": digits + small + large + "+/",
	}
}()

var blank = regexp.MustCompile(`@(num|hex|HEX|low|UP|mix|url|b64_|uuid|jwt)(\d*)@`)

func fill(template string, random *rand.Rand) string {
	return blank.ReplaceAllStringFunc(template, func(found string) string {
		parts := blank.FindStringSubmatch(found)
		switch parts[1] {
		case "uuid":
			return fill("@hex8@-@hex4@-4@hex3@-a@hex3@-@hex12@", random)
		case "jwt":
			encode := base64.RawURLEncoding.EncodeToString
			return encode([]byte(`{"alg":"HS256"}`)) + "." + encode([]byte(fill(`{"sub":"@mix12@"}`, random))) + fill(".@url43@", random)
		}
		length, _ := strconv.Atoi(parts[2])
		text, alphabet := make([]byte, length), alphabets[parts[1]]
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		return string(text)
	})
}

type sample struct {
	line, reply, value string
	secret, heldOut    bool
}

func samples(t testing.TB) (all []sample) {
	text, err := os.ReadFile("testdata/values.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.SplitSeq(string(text), "\n") {
		if line == "" || line[0] == '#' {
			continue
		}
		sum := sha256.Sum256([]byte(splitSeed + line))
		reply := strings.NewReplacer("@@", "", "⏎", "\n").Replace(fill(line[2:], rand.New(rand.NewChaCha8(sum))))
		before, rest, _ := strings.Cut(reply, "«")
		value, after, _ := strings.Cut(rest, "»")
		all = append(all, sample{line, before + value + after, value, line[0] == '+', sum[0]%2 == 1})
	}
	return all
}

// shown reports whether the value comes through. Of a secret, any twelve characters in a row are too many.
func (s sample) shown() bool {
	out, err := New().JSON([]byte(s.reply))
	if err != nil {
		out = New().Document([]byte(s.reply))
	}
	piece := len(s.value)
	if s.secret {
		piece = min(piece, 12)
	}
	for at := 0; at+piece <= len(s.value); at++ {
		if part := s.value[at : at+piece]; strings.Count(string(out), part) == strings.Count(s.reply, part) {
			return true
		}
	}
	return false
}

// TestMeasure prints the figures of docs/reference/redaction.md. It names no failure in the
// held-out half, so that the rules cannot be tuned on it.
func TestMeasure(t *testing.T) {
	type half struct{ secrets, leaked, others, lost int }
	halves := map[bool]*half{false: {}, true: {}}
	for _, s := range samples(t) {
		h, shown := halves[s.heldOut], s.shown()
		total, wrong := &h.others, &h.lost
		if s.secret {
			total, wrong = &h.secrets, &h.leaked
		}
		*total++
		if shown == s.secret {
			*wrong++
			if !s.heldOut {
				t.Log("wrong:", s.line)
			}
		}
	}
	for heldOut, name := range map[bool]string{false: "tuning", true: "held out"} {
		h := halves[heldOut]
		t.Logf("%s: hid %d of %d secrets, and %d of %d other values", name, h.secrets-h.leaked, h.secrets, h.lost, h.others)
		if 100*h.leaked > 2*h.secrets || 100*h.lost > h.others {
			t.Errorf("%s: want 98%% of the secrets hidden, and at most 1%% of the rest", name)
		}
	}
}
