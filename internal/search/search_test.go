package search

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
)

func operation(name, route, description string, values ...string) Document {
	method, path, _ := strings.Cut(route, " ")
	return Document{Name: name, Method: method, Path: path, Description: description, Reads: method == http.MethodGet, Values: values}
}

// gym is an invented API.
var gym = []Document{
	operation("list_invoices", "GET /invoices", "Lists invoices.", "open", "paid"),
	operation("get_invoice", "GET /invoices/{id}", "Returns one invoice."),
	operation("create_invoice", "POST /invoices", "Creates an invoice."),
	operation("update_invoice", "PATCH /invoices/{id}", "Changes an invoice."),
	operation("delete_invoice", "DELETE /invoices/{id}", "Deletes an invoice."),
	operation("list_invoice_lines", "GET /invoices/{id}/lines", "Lists the lines of an invoice."),
	operation("list_payments", "GET /payments", "Lists payments."),
	operation("list_refunds", "GET /refunds", "Lists refunds."),
	operation("create_refund", "POST /refunds", "Refunds a payment."),
	operation("list_subscriptions", "GET /subscriptions", "Lists subscriptions."),
	operation("pause_subscription", "POST /subscriptions/{id}/pause", "Pauses a subscription."),
	operation("resume_subscription", "POST /subscriptions/{id}/resume", "Resumes a subscription."),
	operation("list_customers", "GET /customers", "Lists customers, or those with an email."),
	operation("list_custom_fields", "GET /custom_fields", "Lists custom fields."),
	operation("list_lockers", "GET /lockers", "Lists lockers.", "vacant"),
	operation("create_keyfob", "POST /keyfobs", "Issues a keyfob."),
	operation("get_lists", "GET /lists", "Mailings go to these."),
	operation("op17", "POST /rpc/towels.launder", "Sends towels away."),
	operation("upstairs", "GET /lockers/{id}?floor=2", ""),
	operation("downstairs", "GET /lockers/{id}", ""),
	operation("create_class", "POST /classes", "Adds a class."),
	operation("search_classes", "POST /classes/search", "Finds classes."),
	operation("get_class", "GET /classes/{id}", "Returns a class."),
	operation("create_pin", "POST /pins", ""),
	operation("delete_pin", "DELETE /pins/{id}", ""),
	operation("list_authorizations", "GET /authorizations", ""),
	operation("list_franchisees", "GET /franchisees", ""),
	operation("delete_customer", "DELETE /customers/{id}", ""),
	operation("get_me", "GET /users/@me", ""),
	{Name: "trending", Description: "获取热门话题列表", Reads: true},
	{Name: "sauna_temperature", Description: "Température du sauna", Reads: true},
}

func indexOf(documents []Document, synonyms ...[]string) *Index {
	terms := make([]string, len(documents))
	for i, d := range documents {
		terms[i] = Terms(d)
	}
	return New(terms, synonyms)
}

func first(x *Index, query string) string {
	if ranked := x.Rank(query); len(ranked) > 0 {
		return gym[ranked[0]].Name
	}
	return ""
}

func TestRankPutsFirst(t *testing.T) {
	x := indexOf(gym)
	for _, c := range []struct{ why, query, want string }{
		{"name", "op17", "op17"},
		{"name in another case", "listInvoiceLines", "list_invoice_lines"},
		{"name in a sentence", "call `get_invoice` to list payments", "get_invoice"},
		{"route", "POST /refunds", "create_refund"},
		{"route with another placeholder", "patch /invoices/:invoice_id?x=1", "update_invoice"},
		{"route with a query string of its own", "GET /lockers/{id}?floor=2", "upstairs"},
		{"the same route without it", "GET /lockers/{id}", "downstairs"},
		{"bare noun", "invoices", "list_invoices"},
		{"question about many", "which invoices are there?", "list_invoices"},
		{"question about one", "what is on that invoice?", "get_invoice"},
		{"create", "could you please draw up an invoice", "create_invoice"},
		{"update", "how do I fix an invoice", "update_invoice"},
		{"delete in a later clause", "that invoice is wrong, get rid of it", "delete_invoice"},
		{"contraction that is no question", "we're done with that invoice, bin it", "delete_invoice"},
		{"revision", "make an invoice for March instead", "update_invoice"},
		{"story before the request", "we drew up that invoice twice, please bin it", "delete_invoice"},
		{"adverb before the verb", "quietly fix the invoice", "update_invoice"},
		{"need of many", "I need every invoice", "list_invoices"},
		{"noun that is also a verb", "payments in order", "list_payments"},
		{"lookup sent as a POST", "which classes are there?", "search_classes"},
		{"and a write beside it", "add a class", "create_class"},
		{"verb that undoes a noun", "unpin the notice", "delete_pin"},
		{"British spelling", "show authorisations", "list_authorizations"},
		{"word that is spelled so everywhere", "franchise", "list_franchisees"},
		{"word that only looks as if it undoes", "unfortunately the customer moved", "list_customers"},
		{"address", "who is jo@lockers.example?", "list_customers"},
		{"the caller", "who am I", "get_me"},
		{"unknown verb", "whittle him a keyfob", "create_keyfob"},
		{"nested resource", "show the lines of this invoice", "list_invoice_lines"},
		{"phrase", "stop billing her", "pause_subscription"},
		{"phrase with a gap", "give that guy his money back", "create_refund"},
		{"the same phrase as a question", "how much did we give back", "list_refunds"},
		{"synonym", "who owes us", "list_invoices"},
		{"resource that is also a verb", "show my lists", "get_lists"},
		{"verb that is also a resource", "list lockers", "list_lockers"},
		{"stem", "laundering", "op17"},
		{"noun that the stemmer would merge", "custom", "list_custom_fields"},
		{"compound", "new key fob", "create_keyfob"},
		{"typo", "show lokcers", "list_lockers"},
		{"enum member", "anything vacant?", "list_lockers"},
		{"script without spaces", "今天的热门话题", "trending"},
		{"accents", "TEMPÉRATURE", "sauna_temperature"},
		{"empty", "", ""},
		{"only filler", "what is it?", ""},
		{"unrelated", "zebra xylophone", ""},
	} {
		if got := first(x, c.query); got != c.want {
			t.Errorf("%s: %q finds %q, want %q", c.why, c.query, got, c.want)
		}
	}
}

func TestProjectSynonyms(t *testing.T) {
	plain, own := indexOf(gym), indexOf(gym, []string{"locker", "cubby", "bag drop"}, nil, []string{"", "*", "the"})
	for _, query := range []string{"show cubbies", "any bag drops?"} {
		if got := first(plain, query); got != "" {
			t.Errorf("without synonyms, %q finds %q", query, got)
		}
		if got := first(own, query); got != "list_lockers" {
			t.Errorf("with synonyms, %q finds %q", query, got)
		}
	}
}

func TestAWordFindsTheOtherOperationsOfItsResource(t *testing.T) {
	x := indexOf([]Document{
		operation("delete_slot", "DELETE /slots/{id}", ""),
		operation("delete_class", "DELETE /classes/{id}", ""),
		operation("create_class", "POST /classes", "Adds a class, such as yoga."),
	})
	if got := x.Rank("delete yoga"); !slices.Contains(got, 1) || slices.Contains(got, 0) {
		t.Errorf("got %v", got)
	}
}

func TestEitherSpellingFindsTheOther(t *testing.T) {
	for _, pair := range [][2]string{{"organisers", "organizers"}, {"organizations", "organisations"}, {"advertising", "advertisers"}} {
		if got := indexOf([]Document{operation("a", "GET /"+pair[1], "")}).Rank(pair[0]); got == nil {
			t.Errorf("%s does not find %s", pair[0], pair[1])
		}
	}
}

func TestValuesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"post to https://a.example/refunds, now": "post to that url now",
		"tell #refund-team, not #12":             "tell that channel not 12",
		"add :tada: at 9:30pm":                   "add that emoji at oclock",
		"SAVE20 takes 12.5% or $1,200.50":        "save20 that code takes percent or dollar",
		"GET https://a.example/refunds":          "get https a example refunds",
		"https://a.example/x热门":                  "that url 热门",
		"ring +1 415 555 0142 on example.org":    "ring that phone number on that domain",
	} {
		if got := strings.Join(split(nameValues(text)), " "); got != want {
			t.Errorf("%q is read as %q, want %q", text, got, want)
		}
	}
}

func TestTiesKeepTheirOrder(t *testing.T) {
	if got := indexOf([]Document{gym[0], gym[15], gym[0], gym[0]}).Rank("invoice"); !slices.Equal(got, []int{0, 2, 3}) {
		t.Errorf("got %v", got)
	}
}

func TestConcurrentFirstUse(t *testing.T) {
	const query = "give the customer his money back for that invoice"
	want, x := indexOf(gym).Rank(query), indexOf(gym)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if got := x.Rank(query); len(got) == 0 || !slices.Equal(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
	group.Wait()
}

func TestDataFiles(t *testing.T) {
	lists := slices.Concat(kindNames[1:], []string{"filler", "ignored", "unstemmed", "irregular", "lead-in", "joiner", "one", "many", "object", "revising", "lookup"})
	cues := map[string]string{}
	for _, line := range lines(grammarFile) {
		name, list, _ := strings.Cut(line, ":")
		if !slices.Contains(lists, name) {
			t.Errorf("grammar.txt: nothing reads the list %q", name)
		}
		if !slices.Contains(kindNames[:], name) {
			continue
		}
		for _, cue := range items(list) {
			if cues[cue] != "" {
				t.Errorf("grammar.txt: %q is under both %s and %s", cue, cues[cue], name)
			}
			cues[cue] = name
		}
	}
	for _, line := range lines(synonymsFile) {
		line, related, _ := strings.Cut(line, "~")
		terms, _, _ := strings.Cut(line, "<")
		for _, term := range items(terms + "," + related) {
			if words := split(term); len(general().content(words, general().resource)) != len(words) {
				t.Errorf("synonyms.txt: no operation can match %q, which has an ignored word; move it after the <", term)
			}
		}
	}
}

const maxTerms = 850

func FuzzSearch(f *testing.F) {
	f.Add("list_payments", "/payments/{id}", "Lists payments.", "who owes us", "bill")
	f.Add("", "", "", "", "")
	f.Add("a|b", "/{}/./", "\xff|\n", "GET /", " * ")
	f.Add("热", "x", strings.Repeat("é", 300), strings.Repeat("give money back ", 32), "give * * back")
	var long strings.Builder
	for i := range 500 {
		fmt.Fprintf(&long, "word%d ", i)
	}
	f.Add(long.String(), long.String(), long.String()+". "+long.String(), "how do i", "a")
	f.Fuzz(func(t *testing.T, name, path, text, query, synonym string) {
		d := Document{Name: name, Title: text, Description: text, Method: http.MethodPost, Path: path, Arguments: []string{query}, Fields: []string{synonym}}
		line := Terms(d)
		if len(line) > maxTerms || line != Terms(d) || strings.ContainsFunc(line, func(r rune) bool { return r < ' ' || r > '~' }) {
			t.Fatalf("terms are long, unstable or not ASCII: %q", line)
		}
		// The text stands for a line that Terms did not write.
		x := New([]string{Terms(gym[0]), line, text}, [][]string{{synonym, name}})
		ranked := x.Rank(query)
		if !slices.Equal(ranked, x.Rank(query)) || len(slices.Compact(slices.Sorted(slices.Values(ranked)))) != len(ranked) {
			t.Fatalf("ranking is unstable or repeats itself: %v", ranked)
		}
		if len(name) <= maxQuery && len(split(name)) > 0 && !strings.Contains(name, "/") && !slices.Contains(x.Rank(name), 1) {
			t.Fatalf("%q does not find itself", name)
		}
	})
}

// thousand repeats the gym under many prefixes, so that every word is common, which is the slow case.
func thousand() (terms []string) {
	for i := range 1000 {
		d := gym[i%len(gym)]
		d.Path = fmt.Sprintf("/site%d%s", i/len(gym), d.Path)
		terms = append(terms, Terms(d))
	}
	return terms
}

func BenchmarkRank(b *testing.B) {
	x := New(thousand(), nil)
	for b.Loop() {
		x.Rank("give the customer his money back for last month's subscription bill")
	}
}

func BenchmarkFirstQuery(b *testing.B) {
	terms := thousand()
	for b.Loop() {
		newVocabulary().synonyms()
		New(terms, nil).Rank("who owes us")
	}
}
