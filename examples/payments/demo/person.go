package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"regexp"
	"strings"
	"time"
)

// The demo is also the server's BROWSER, so that nothing opens on the screen.
// Run with this variable, it only writes the tab's address to the file that the variable names.
const tabVariable = "MCPGEN_DEMO_TAB"

func openTab(file, address string) error {
	return os.WriteFile(file, []byte(address+"\n"), 0o600)
}

var (
	hiddenField = regexp.MustCompile(`type="hidden" name="(\w+)" value="([^"]*)"`)
	heading     = regexp.MustCompile(`<h[12][^>]*>(.*?)</h[12]>`)
	tag         = regexp.MustCompile(`<[^>]*>`)
)

// person does with the page what a browser would.
type person struct{ tabFile string }

// approve presses Approve in the tab, and returns the headings that the page then has.
func (p person) approve(ctx context.Context) (string, error) {
	tab, err := p.awaitTab(ctx)
	if err != nil {
		return "", err
	}
	jar, _ := cookiejar.New(nil) // it has no options to refuse
	browser := &http.Client{Jar: jar}
	page, address, err := read(browser.Get(tab))
	if err != nil {
		return "", err
	}
	form := url.Values{"decision": {"approve"}}
	for _, field := range hiddenField.FindAllStringSubmatch(page, -1) {
		form.Set(field[1], field[2])
	}
	page, _, err = read(browser.PostForm(address, form))
	var headings []string
	for _, found := range heading.FindAllStringSubmatch(page, -1) {
		headings = append(headings, tag.ReplaceAllString(found[1], ""))
	}
	return strings.Join(headings, "\n"), err
}

func (p person) awaitTab(ctx context.Context) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for ctx.Err() == nil {
		line, _ := os.ReadFile(p.tabFile) // it is not there until the tab opens
		if address, whole := strings.CutSuffix(string(line), "\n"); whole {
			return address, nil
		}
		time.Sleep(10 * time.Millisecond)
	}
	return "", errors.New("the server opened no tab")
}

// read returns a page, and its address after redirects.
func read(answer *http.Response, failure error) (page, address string, err error) {
	if failure != nil {
		return "", "", failure
	}
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusOK {
		return "", "", fmt.Errorf("the page answered %s", answer.Status)
	}
	body, err := io.ReadAll(answer.Body)
	return string(body), answer.Request.URL.String(), err
}
