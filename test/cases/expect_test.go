package cases

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/url"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/value"
)

func compare(what string, got, want any) error {
	wrapper, _ := want.(object)
	if encoded, isEncoded := wrapper["$json"]; isEncoded {
		if decoded, err := value.Decode([]byte(fmt.Sprint(got))); err == nil {
			got, want = decoded, encoded
		}
	}
	if !value.Equal(got, want) {
		return fmt.Errorf("%s: got %s, want %s", what, show(got), show(want))
	}
	return nil
}

func checkText(want any, text string) (err error) {
	for key, wanted := range map[string]bool{"contains": true, "omits": false} {
		for _, piece := range get[[]any](want, key) {
			if strings.Contains(text, piece.(string)) != wanted {
				err = errors.Join(err, fmt.Errorf("want text that %s %q, got %s", key, piece, text))
			}
		}
	}
	return err
}

// blocks returns a result's content, with resources unwrapped.
func blocks(result object) (found []object) {
	for _, block := range get[[]any](result, "content") {
		if resource := get[object](block, "resource"); resource != nil {
			block = resource
		}
		found = append(found, block.(object))
	}
	return found
}

// resultText is all the text of a result, both as it came and with JSON escapes undone.
func resultText(result object) string {
	pieces := []string{show(result["structuredContent"])}
	for _, block := range blocks(result) {
		decoded, _ := value.Decode([]byte(get[string](block, "text")))
		pieces = append(pieces, get[string](block, "text"), show(decoded))
	}
	return strings.Join(slices.DeleteFunc(pieces, func(piece string) bool { return piece == "null" }), "\n")
}

func checkOutcome(want object, requests []request, result object) error {
	text, wanted := resultText(result), 1
	if get[bool](want, "no_request") {
		wanted = 0
	}
	if len(requests) != wanted || get[bool](result, "isError") != get[bool](want, "error") {
		return fmt.Errorf("got %d requests and isError %v, with %s", len(requests), get[bool](result, "isError"), text)
	}
	err := checkText(want, text)
	for _, got := range requests {
		err = errors.Join(err, checkRequest(get[object](want, "request"), got))
	}
	if binary := want["binary"]; binary != nil {
		var found []any
		for _, block := range blocks(result) {
			if data := cmp.Or(get[string](block, "data"), get[string](block, "blob")); data != "" {
				found = append(found, object{"content_type": block["mimeType"], "base64": data})
			}
		}
		err = errors.Join(err, compare("binary content", found, []any{binary}))
	}
	return err
}

func checkRequest(want object, got request) error {
	path, query, _ := strings.Cut(got.RequestURI, "?")
	errs := []error{compare("method", got.Method, want["method"]), compare("path", path, want["path"]), checkBody(want, got)}
	if raw, ok := want["raw_query"]; ok {
		errs = append(errs, compare("query", query, raw))
	} else {
		errs = append(errs, comparePairs("query", query, get[[]any](want, "query")))
	}
	for name, wanted := range get[object](want, "headers") {
		var line any
		if values := got.Header.Values(name); values != nil {
			line = strings.Join(values, ",")
		}
		errs = append(errs, compare("header "+name, line, wanted))
	}
	if wanted, ok := want["cookies"]; ok {
		cookies := object{}
		for _, cookie := range got.Cookies() {
			cookies[cookie.Name], _ = url.PathUnescape(cookie.Value)
		}
		errs = append(errs, compare("cookies", cookies, wanted))
	}
	return errors.Join(errs...)
}

// comparePairs lets different names come in any order. Values under one name keep theirs.
func comparePairs(what, encoded string, want []any) error {
	got, err := url.ParseQuery(encoded)
	for _, pair := range want {
		name, wanted := pair.([]any)[0].(string), pair.([]any)[1]
		if len(got[name]) == 0 {
			return fmt.Errorf("%s: %s lacks %s", what, encoded, show(pair))
		}
		err = errors.Join(err, compare(what+" "+name, got[name][0], wanted))
		if got[name] = got[name][1:]; len(got[name]) == 0 {
			delete(got, name)
		}
	}
	if len(got) > 0 {
		return fmt.Errorf("%s: %v is unexpected", what, got)
	}
	return err
}

var usualTypes = map[string]string{
	"json": "application/json", "form": "application/x-www-form-urlencoded", "multipart": "multipart/form-data",
	"text": "text/plain", "base64": "application/octet-stream",
}

func checkBody(want object, got request) error {
	mediaType, params, _ := mime.ParseMediaType(got.Header.Get("Content-Type"))
	for kind, usual := range usualTypes {
		if _, wanted := want[kind]; !wanted {
			continue
		}
		err := compare("content type", mediaType, cmp.Or(get[string](want, "content_type"), usual))
		switch kind {
		case "form":
			return errors.Join(err, comparePairs(kind, string(got.body), get[[]any](want, kind)))
		case "multipart":
			return errors.Join(err, checkParts(multipart.NewReader(bytes.NewReader(got.body), params["boundary"]), get[[]any](want, kind)))
		}
		return errors.Join(err, checkContent("body", got.body, want))
	}
	return compare("body", string(got.body), "")
}

func checkContent(what string, got []byte, want object) error {
	if v, isJSON := want["json"]; isJSON {
		return compare(what, string(got), object{"$json": v})
	}
	if !bytes.Equal(got, payload(want)) {
		return fmt.Errorf("%s: got %q, want %q", what, got, payload(want))
	}
	return nil
}

func checkParts(reader *multipart.Reader, want []any) (errs error) {
	want = slices.Clone(want)
	for {
		part, err := reader.NextRawPart()
		if errors.Is(err, io.EOF) {
			return errors.Join(errs, compare("missing parts", want, []any{}))
		} else if err != nil {
			return err
		}
		what := "part " + part.FormName()
		i := slices.IndexFunc(want, func(p any) bool { return get[string](p, "name") == part.FormName() })
		if i < 0 {
			return fmt.Errorf("%s is unexpected", what)
		}
		wanted := want[i].(object)
		want = slices.Delete(want, i, i+1)
		content, err := io.ReadAll(part)
		mediaType, _, _ := mime.ParseMediaType(part.Header.Get("Content-Type"))
		errs = errors.Join(errs, err, checkContent(what, content, wanted),
			compare("the type of "+what, mediaType, cmp.Or(get[string](wanted, "content_type"), mediaType)))
		if get[bool](wanted, "file") && part.FileName() == "" {
			errs = errors.Join(errs, fmt.Errorf("%s has no filename", what))
		}
	}
}
