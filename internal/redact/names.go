package redact

import (
	"bytes"
	"hash/maphash"
	"slices"
	"strings"
	"sync/atomic"
)

// kind is what a value's name and place say of it. From qualifiedKey on, each kind hides more than the one before.
type kind uint8

const (
	ordinary       kind = iota
	kept                // the project shows it
	handle              // a cursor, or what holds cursors or error messages
	card                // a payment card, or its number
	qualifiedKey        // hidden if it is random: app_key, or a member of a secret
	qualifiedToken      // hidden if it is random and no UUID, as many APIs call their ids tokens: processor_token
	authorization       // a header, or the record of a payment
	token               // hidden unless it is a word, a symbol or an address
	secrets             // secrets, or only their names
	secret              // hidden unless it plainly stands for a secret that is elsewhere
	hidden              // the schema or the project hides it
)

type set map[string]bool

func setOf(words string) set {
	s := set{}
	for word := range strings.FieldsSeq(words) {
		s[word] = true
	}
	return s
}

func (s set) has(word []byte) bool { return s[string(word)] }

// The vocabulary. A name is judged by its last word, and then by the word before that.
var (
	lastWords = kindsOf(map[kind]string{
		secret:        "pw pwd psk cvv cvc ssn mnemonic jwt",
		secrets:       "secrets passwords",
		token:         "credential credentials creds cookie bearer otp",
		authorization: "authorization auth",
		qualifiedKey:  "tokens",
		card:          "card pan",
		handle:        "cursor cursors paging pagination page next errors",
	})
	// endings are last words that count even when they are run together with the one before, as in PGPASSWORD.
	endings = strings.Fields("password passwd passphrase secret token key keys")
	// pairs are last words that mean a secret only after one of some others. "-" stands for none.
	pairs = map[string]set{
		"pass":   setOf("- db smtp mail user admin root auth proxy ftp sql mysql redis"),
		"pin":    setOf("card atm new old current user security"),
		"code":   setOf("security recovery backup"),
		"codes":  setOf("recovery backup scratch"),
		"number": setOf("security cvv cvc"),
		"phrase": setOf("seed recovery pass secret"),
	}
	// fillers follow a name without changing what it is: SECRET_KEY_BASE, authorization_header.
	fillers = setOf("value data string text base hash header pem hex json raw plain plaintext encrypted confirmation confirm " +
		"prod production live test dev staging")

	secretTokens = setOf("access refresh id auth api bearer session oauth bot private secret security csrf xsrf reset registration personal")
	handleTokens = setOf("page next prev previous continuation continue cursor sync skip delta forward backward pagination paging scroll " +
		"resume marker start idempotency request change version lock cart")
	secretKeys = setOf("api secret private signing hmac encryption master shared preshared")
	randomKeys = setOf("access account admin app application auth client consumer integration license licence primary secondary server service session " +
		"signature stream subscription transaction webhook write")
	publicKeys = setOf("public pub publishable gpg pgp idempotency cache partition sort site")

	// contents are the members that hold the secret itself, where a secret is an object.
	contents = setOf("value data plaintext content text raw current")
	// labels are the members that name the value beside them.
	labels = setOf("name key header variable")
	// facts are the last words of members that describe a record, and never are its secret.
	facts = setOf("id ids uuid name names label title description type kind object status state scope scopes permissions role roles " +
		"at on date time created updated expires in by owner username email version count total symbol mode")
	// pointers are the last words of members that lead to something else, or tell it from others.
	pointers = setOf("url uri href link arn address fingerprint prefix hint eight last sid reference ref etag checksum digest certificate public")
)

func kindsOf(words map[kind]string) map[string]kind {
	kinds := map[string]kind{}
	for k, list := range words {
		for word := range strings.FieldsSeq(list) {
			kinds[word] = k
		}
	}
	return kinds
}

// tails has a bit for the last three letters of each word that classify must look at. It clears most names at once.
var tails = func() (bits [1 << 10]uint32) {
	words := slices.Clone(endings)
	for word := range lastWords {
		words = append(words, word)
	}
	for word := range pairs {
		words = append(words, word)
	}
	for word := range fillers {
		words = append(words, word)
	}
	for _, word := range words {
		if n := len(word); n == 2 {
			bits[pairAt([]byte(word))] = ^uint32(0)
		} else {
			bits[pairAt([]byte(word))] |= 1 << (word[n-3] & 31)
		}
	}
	return bits
}()

func pairAt(name []byte) int { return int(name[len(name)-2]&31)<<5 | int(name[len(name)-1]&31) }

// classify says what a name suggests.
func classify(name []byte) kind {
	n := len(name)
	if n < 2 || n > 2 && isLetter(name[n-1]) && tails[pairAt(name)]&(1<<(name[n-3]&31)) == 0 {
		return ordinary
	}
	name = name[max(0, n-maxName):]
	slot := &judged[maphash.Bytes(seed, name)%uint64(len(judged))]
	if j := slot.Load(); j != nil && j.name == string(name) {
		return j.kind
	}
	k := classifyWords(name)
	slot.Store(&judgement{string(name), k})
	return k
}

type judgement struct {
	name string
	kind kind
}

// judged remembers recent names, since an API's replies repeat a few hundred.
var (
	judged [1 << 10]atomic.Pointer[judgement]
	seed   = maphash.MakeSeed()
)

// maxName is how much of the end of a name is read.
const maxName = 64

func classifyWords(name []byte) kind {
	var lastBuffer, beforeBuffer [maxName]byte
	rest, last := cutWord(name, &lastBuffer)
	for fillers.has(last) {
		rest, last = cutWord(rest, &lastBuffer)
	}
	rest, before := cutWord(rest, &beforeBuffer)
	if string(name) == "PWD" { // a shell's folder, or a password
		return token
	}
	if k, found := lastWords[string(last)]; found {
		return k
	}
	if after, found := pairs[string(last)]; found {
		return classifyPair(last, before, after)
	}
	for _, ending := range endings {
		if joined, found := bytes.CutSuffix(last, []byte(ending)); found {
			if len(joined) > 0 {
				before = joined
			}
			return classifyEnding(ending, before, rest, name)
		}
	}
	return ordinary
}

func classifyPair(last, before []byte, after set) kind {
	switch {
	case string(last) == "number" && string(before) == "card":
		return card
	case len(before) == 0 && after["-"]:
		return token
	case after.has(before):
		return secret
	}
	return ordinary
}

func classifyEnding(ending string, before, rest, name []byte) kind {
	switch ending {
	case "token":
		switch {
		case len(before) == 0:
			return token
		case secretTokens.has(before):
			return secret
		case handleTokens.has(before):
			return handle
		}
		return qualifiedToken
	case "keys":
		if secretKeys.has(before) {
			return secrets
		}
		return ordinary
	case "key":
		var buffer [maxName]byte
		_, first := cutWord(rest, &buffer)
		isVariable := len(before) > 0 && !bytes.ContainsFunc(name, func(r rune) bool { return 'a' <= r && r <= 'z' })
		switch {
		case publicKeys.has(before), publicKeys.has(first):
			return handle
		case secretKeys.has(before), string(first) == "secret":
			return secret
		case randomKeys.has(before), isVariable:
			return qualifiedKey
		}
		return ordinary
	case "secret":
		if string(before) == "pull" { // Kubernetes gives the name of one
			return secrets
		}
	}
	return secret
}

// cutWord takes the last word from a name in any spelling style, and writes it in lower case. Digits are no part of it.
func cutWord(name []byte, buffer *[maxName]byte) (rest, word []byte) {
	end := len(name)
	for end > 0 && !isLetter(name[end-1]) {
		end--
	}
	start := end
	for start > 0 && isLower(name[start-1]) {
		start--
	}
	if start == end {
		for start > 0 && isUpper(name[start-1]) {
			start--
		}
	} else if start > 0 && isUpper(name[start-1]) {
		start--
	}
	start = max(start, end-maxName)
	for i, c := range name[start:end] {
		buffer[i] = lower(c)
	}
	return name[:start], buffer[:end-start]
}

// ends reports whether a name's last word is one of the set.
func (s set) ends(name []byte) bool {
	var buffer [maxName]byte
	_, word := cutWord(name, &buffer)
	return s.has(word)
}

// is reports whether a name is one word of the set.
func (s set) is(name []byte) bool {
	var buffer [maxName]byte
	rest, word := cutWord(name, &buffer)
	return len(rest) == 0 && len(word) == len(name) && s.has(word)
}

// within says what a member is, given what its own name suggests and what holds it.
func within(holder, own kind, name []byte) kind {
	switch {
	case holder == ordinary:
	case holder == kept && own < secret:
		return kept
	case holder == handle && own == token:
		return handle
	case holder == handle && own == secret: // under errors, it is a message about that field
		return token
	case holder == card && bytes.EqualFold(name, []byte("number")):
		return card
	case holder == card && bytes.EqualFold(name, []byte("pin")):
		return secret
	case holder < qualifiedKey, own != ordinary:
	case contents.is(name) && holder >= secrets:
		return secret
	case contents.is(name):
		return holder
	case holder == authorization, facts.ends(name), pointers.ends(name):
	case holder >= secrets:
		return secrets
	default:
		return qualifiedKey
	}
	return own
}
