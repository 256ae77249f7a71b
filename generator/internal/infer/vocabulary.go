package infer

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"

	"go.yaml.in/yaml/v4"
)

// class is a set of the classes that vocabulary.yaml explains.
type class uint64

const (
	reading class = 1 << iota
	listing
	doubtful
	joining
	article
	preposition
	changing
	editing
	acting
	destroying
	ending
	movement
	movementInContext
	financial
	financialInContext
	usuallyMoney
	money
	commerce
	paid
	elsewhere
	amount
	instrument
	destination
	price
	purchased
	offer
	inert
	bystander
	credential
	credentialInPath
	credentialInContext
	access
	accessInContext
	handout
	handoutPlural
	secret
	newSecret
	setSecret
	callerSecret
	holder
	listener
	locator
	occurrence
	permission
	sharing
	organization
	member
	audience
	user
	self
	admitting
	standing
	grant
	grantPlural
	reference
	form
	flag
	filter
	publication
	minted
	idempotency
	requestID
	neutral

	writing = changing | editing | acting | destroying | ending
	verb    = reading | writing

	surelyMoney = money | movement | financial | amount
	// moneyContext settles words with other meanings.
	moneyContext = surelyMoney | commerce
)

// classNames is in the order of the constants.
const classNames = `reading listing doubtful joining article preposition changing editing acting destroying ending
	movement movement_in_context financial financial_in_context usually_money money commerce paid elsewhere amount
	instrument destination price purchased offer inert bystander
	credential credential_in_path credential_in_context access access_in_context handout handout_plural secret new_secret set_secret
	caller_secret holder listener locator occurrence permission sharing organization member audience user self
	admitting standing grant grant_plural reference form
	flag filter publication minted idempotency request_id neutral`

//go:embed vocabulary.yaml
var vocabularyFile []byte

// entry is what the vocabulary knows of a term.
type entry struct {
	// name is the vocabulary's spelling, so evidence never repeats a document's text.
	name  string
	class class
	// opens is set on the first word of a pair, to spare the other words a second lookup.
	opens bool
}

// vocabulary is keyed by singular form, with the words of a pair joined.
type vocabulary map[string]entry

var builtin = sync.OnceValue(func() vocabulary {
	v, err := parseVocabulary(vocabularyFile)
	if err != nil {
		panic(err) // The file is embedded, and a test parses it.
	}
	return v
})

func parseVocabulary(data []byte) (vocabulary, error) {
	var lists map[string][]string
	if err := yaml.Unmarshal(data, &lists); err != nil {
		return nil, fmt.Errorf("vocabulary: %w", err)
	}
	v := vocabulary{}
	for i, name := range strings.Fields(classNames) {
		if len(lists[name]) == 0 {
			return nil, fmt.Errorf("vocabulary: class %s has no terms", name)
		}
		for _, text := range lists[name] {
			if err := v.add(text, 1<<i); err != nil {
				return nil, err
			}
		}
		delete(lists, name)
	}
	for name := range lists {
		return nil, fmt.Errorf("vocabulary: unknown class %s", name)
	}
	v.inheritRisks()
	return v, nil
}

// inheritRisks keeps a pair from hiding the risk of its words: "payout address" is listed as an argument,
// and must still count in a path.
func (v vocabulary) inheritRisks() {
	const ofMoney, ofAccess = movement | financial, credential | credentialInPath | permission
	for key, pair := range v {
		first, second, isPair := strings.Cut(pair.name, "-")
		if !isPair || pair.class&(neutral|ofMoney|ofAccess) != 0 {
			continue
		}
		words := v[first].class | v[second].class
		pair.class |= words & ofAccess
		if words&ofMoney != 0 {
			pair.class |= financial
		}
		v[key] = pair
	}
}

func (v vocabulary) add(text string, c class) error {
	words := strings.Fields(text)
	if len(words) == 0 || len(words) > 2 || strings.Trim(text, "abcdefghijklmnopqrstuvwxyz ") != "" {
		return fmt.Errorf("vocabulary: %q is not one or two lower-case words", text)
	}
	var key []byte
	for i, word := range words {
		key, _ = singular(append(key, word...))
		if i < len(words)-1 {
			first := v[string(key)]
			first.opens = true
			v[string(key)] = first
		}
	}
	e := v[string(key)]
	if e.name == "" {
		e.name = strings.Join(words, "-")
	}
	e.class |= c
	v[string(key)] = e
	return nil
}
