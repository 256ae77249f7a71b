package surface

import (
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/schema"
)

// findOwners says where each tool's result names its account, and which reads show the account of a record that a call names.
func (s *builder) findOwners() {
	if !s.config.Account.Given() {
		return
	}
	var accounts []string
	for _, name := range s.config.Account.Fields {
		accounts = append(accounts, noun(name))
	}
	tools := s.Tools()
	for _, e := range tools {
		if e.Result() == nil {
			continue
		}
		search := ownerSearch{accounts: accounts}
		for _, segment := range literalSegments(e.Operation.Path) {
			search.resources = append(search.resources, resourceNoun(segment))
		}
		search.enter("", e.Result(), 0)
		slices.Sort(search.paths)
		e.Tool.Owners = slices.Compact(search.paths)
	}
	s.addOwnerLookups(tools)
}

// resourceNoun is the noun of a path's segment, without an ending such as .json or :search.
func resourceNoun(segment string) string { return noun(segment[:strings.IndexAny(segment+".", ".:")]) }

// envelopeDepth is how many envelopes may lie around a record, as in data.edges.node.
const envelopeDepth = 3

var (
	// ownParts hold more of the record that they are in.
	ownParts = strings.Fields("data attribute relationship")
	// wrappers are the members in which envelopes hold their records.
	wrappers = strings.Fields("item result record edge node value entry object content payload response embedded list row element resource")
)

// ownerSearch finds the owners of a result's own records, and not those of the records that they refer to.
type ownerSearch struct {
	// accounts are the nouns of the account's fields, and resources those of the operation's path.
	accounts, resources []string
	paths               []string
}

func (o *ownerSearch) enter(prefix string, s *schema.Schema, depth int) {
	if id, found := hasID(s); found && o.isAccount(s) {
		o.paths = append(o.paths, prefix+id)
		return
	}
	for _, record := range members(s) {
		o.addOwners(prefix, record)
		if depth == envelopeDepth {
			continue
		}
		for _, p := range o.contents(record) {
			o.enter(prefix+p.Name+".", p.Schema, depth+1)
		}
	}
}

// isAccount reports whether the records of s are accounts themselves, by the schema's name or else by the path.
func (o *ownerSearch) isAccount(s *schema.Schema) bool {
	if definition := element(s).Target(); definition != nil && slices.Contains(o.accounts, noun(definition.Name)+"_id") {
		return true
	}
	return len(o.resources) > 0 && slices.Contains(o.accounts, o.resources[len(o.resources)-1]+"_id")
}

func (o *ownerSearch) addOwners(prefix string, record *schema.Schema) {
	byAccount := map[string][]string{}
	for _, p := range record.Properties {
		name := noun(p.Name)
		if element(p.Schema) != p.Schema { // a list of accounts is not an owner
			continue
		}
		id, isObject := hasID(p.Schema)
		isText := holds(p.Schema, "string", "integer")
		account := name
		if isObject && !slices.Contains(o.accounts, name) {
			account += "_id"
		}
		if !slices.Contains(o.accounts, account) {
			continue
		}
		if isObject {
			byAccount[account] = append(byAccount[account], prefix+p.Name+"."+id)
		}
		// Beside an object, text is the id of a record that was not expanded.
		if isText {
			byAccount[account] = append(byAccount[account], prefix+p.Name)
		}
	}
	for account, paths := range byAccount {
		// Beside company_id, parent_company_id names a related account.
		qualifies := func(plain string) bool { return byAccount[plain] != nil && strings.HasSuffix(account, "_"+plain) }
		if !slices.ContainsFunc(o.accounts, qualifies) {
			o.paths = append(o.paths, paths...)
		}
	}
}

// contents returns the members of an object that hold the records which the operation is about.
func (o *ownerSearch) contents(record *schema.Schema) (found []schema.Property) {
	_, identified := hasID(record)
	var lists []schema.Property
	for _, p := range record.Properties {
		name := noun(p.Name)
		switch {
		case slices.Contains(ownParts, name):
			found = append(found, p)
		case identified:
		case slices.Contains(wrappers, name), slices.Contains(o.resources, name):
			found = append(found, p)
		case element(p.Schema) != p.Schema && element(p.Schema).Record() != nil && name != "error" && name != "link":
			lists = append(lists, p)
		}
	}
	if found == nil && len(lists) == 1 {
		return lists
	}
	return found
}
