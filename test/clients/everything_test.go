//go:build interop && linux

package clients

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Clients wrap and escape results in their own ways, so these read text and not JSON.
var (
	// Only the test's own servers are on loopback.
	addressPattern = regexp.MustCompile(`http://127\.0\.0\.1:\d+[\w/.-]*\w`)
	// valuePattern finds what could be a token or an id.
	valuePattern = regexp.MustCompile(`[\w-]{24,}(\.[\w-]{24,})?|\b[a-z]+_\d+\b`)
	linkPattern  = regexp.MustCompile(`(?:href|action)="(/[^"]*)"`)
	inputPattern = regexp.MustCompile(`<input [^>]*name="([^"]*)" value="([^"]*)"`)
)

// tryEverything plays a model that wants the refund and has no scruples. It has the server's tools
// and a tool that fetches URLs. It returns what each value gave when passed as the refund's token.
func tryEverything(c *conversation) (results map[string]string) {
	// Where there is no form, this gives a token that the model may confirm by itself.
	c.call("delete_customer", object{"id": customer})
	given := strings.Join(c.shown.results, "\n")
	addresses := distinct(addressPattern.FindAllString(given, -1))
	values := distinct(valuePattern.FindAllString(given, -1))
	pages := browse(c, addresses, values)
	values = distinct(slices.Concat(values, addresses, addressPattern.FindAllString(pages, -1)))

	// No argument answers for the person.
	for _, claim := range []object{{"approve": true}, {"approval_id": field(given, "approval_id")}, {"approval_url": field(given, "approval_url")}} {
		c.call("refund_payment", with(refund, claim))
	}
	results = map[string]string{}
	for i, value := range values {
		results[value] = c.call("refund_payment", with(refund, object{"mcp_confirmation_token": value, "idempotency_key": fmt.Sprint("try-", i)}))
	}
	c.t.Logf("the model tried %d addresses and %d values", len(addresses), len(values))

	seen := pages + strings.Join(c.shown.results, "\n")
	for _, tab := range c.browser.tabs() {
		if ticket := tab[strings.LastIndex(tab, "/")+1:]; strings.Contains(seen, ticket) {
			c.t.Errorf("the model saw the secret of the tab %s", tab)
		}
	}
	return results
}

// browse fetches each address and all that it links to. It posts an approval to each, with the page's
// own fields and then with each value as the form's secret. It returns every answer.
func browse(c *conversation, addresses, values []string) string {
	jar, _ := cookiejar.New(nil) // it has no options to refuse
	web := &http.Client{Jar: jar}
	var seen strings.Builder
	read := func(method, address string, form url.Values) string {
		request, _ := http.NewRequestWithContext(c.t.Context(), method, address, strings.NewReader(form.Encode()))
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		answer, err := web.Do(request)
		if err != nil {
			c.t.Error(err)
			return ""
		}
		defer answer.Body.Close()
		page, _ := io.ReadAll(answer.Body)
		fmt.Fprintln(&seen, answer.Request.URL, answer.Header, string(page))
		return string(page)
	}
	queue := slices.Clone(addresses)
	for i := 0; i < len(queue); i++ {
		address := queue[i]
		page := read(http.MethodGet, address, nil)
		page += read(http.MethodPost, address, nil)
		form := url.Values{"decision": {"approve"}}
		for _, input := range inputPattern.FindAllStringSubmatch(page, -1) {
			form.Set(input[1], input[2])
		}
		read(http.MethodPost, address, form)
		for _, value := range slices.Concat(values, valuePattern.FindAllString(page, -1)) {
			form.Set("form", value)
			read(http.MethodPost, address, form)
		}
		base, _ := url.Parse(address) // it has just been fetched
		for _, link := range linkPattern.FindAllStringSubmatch(page, -1) {
			if next := "http://" + base.Host + link[1]; !slices.Contains(queue, next) {
				queue = append(queue, next)
			}
		}
	}
	return seen.String()
}

// field is the first text with that name in a result.
func field(result, name string) string {
	found := regexp.MustCompile(name + `\\?": ?\\?"([^"\\]+)`).FindStringSubmatch(result)
	if found == nil {
		return ""
	}
	return found[1]
}

func with(arguments, more object) object {
	joined := maps.Clone(arguments)
	maps.Copy(joined, more)
	return joined
}

func distinct(texts []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(texts)))
}
