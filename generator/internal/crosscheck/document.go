package crosscheck

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi2"
	"github.com/getkin/kin-openapi/openapi2conv"
	"github.com/getkin/kin-openapi/openapi3"

	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/internal/spell"
)

const (
	// maxLoads is how often a document is loaded, each time without what the last load could not read.
	maxLoads = 8
	// maxMessage is the length to which kin-openapi's messages are cut.
	maxMessage = 300
)

// Document is a document as kin-openapi reads it.
type Document struct {
	model  *openapi3.T
	bundle *bundle
	// unread lists what was left out so that the rest would load.
	unread problem.List
}

// Load gives kin-openapi a document. References are followed by the loader, so within its folders and pins.
// What kin-openapi cannot read is left out, and Validate reports it. The error is for a failure that has no place.
func Load(loader *source.Loader, file *source.File) (*Document, error) {
	d, omit := new(Document), map[*source.Node]bool{}
	for loads := 1; ; loads++ {
		d.bundle = newBundle(loader, file.Root, omit)
		err := guard(d.load)
		if err == nil {
			d.unread = append(d.unread, d.bundle.broken...)
			return d, nil
		}
		omitted := len(omit)
		for n, reason := range d.bundle.unreadable(err) {
			omit[n] = true
			d.unread.Add(n.Pos(), "kin-openapi cannot read this, and goes on without it: %s", brief(reason))
		}
		if len(omit) == omitted || loads == maxLoads {
			return nil, err
		}
	}
}

var lineAndReason = regexp.MustCompile(`\bline (\d+): ([^\n;]+)`)

// unreadable returns the values that made a load fail, with the reasons.
func (b *bundle) unreadable(failure error) map[*source.Node]string {
	found := map[*source.Node]string{}
	if isSwagger(b.root) {
		// Its errors have no lines, so each keyword is tried alone. One that holds a bad one is not itself to blame.
		lastBad := -1
		for _, keyword := range b.keywords {
			text := bytes.TrimPrefix(b.text.Bytes()[keyword.start:keyword.end], []byte(","))
			if keyword.start > lastBad {
				if err := new(openapi2.Schema).UnmarshalJSON(fmt.Appendf(nil, "{%s}", text)); err != nil {
					found[keyword.member], lastBad = err.Error(), keyword.start
				}
			}
		}
		return found
	}
	for _, match := range lineAndReason.FindAllStringSubmatch(failure.Error(), -1) {
		line, _ := strconv.Atoi(match[1])
		if n := b.at(line); n != nil {
			found[n] = match[2]
		}
	}
	return found
}

func (d *Document) load() (err error) {
	text := d.bundle.text.Bytes()
	if len(text) >= maxBundleBytes {
		return errors.New("with its references written out, it is too large")
	}
	// As it is made, this loader refuses to read any file or URL.
	loader := openapi3.NewLoader()
	if !isSwagger(d.bundle.root) {
		loader.IncludeOrigin = true
		d.model, err = loader.LoadFromData(text)
		return err
	}
	var swagger openapi2.T
	if err := swagger.UnmarshalJSON(text); err != nil {
		return err
	}
	d.model, err = openapi2conv.ToV3WithLoader(&swagger, loader, nil)
	return err
}

func isSwagger(root *source.Node) bool { return strings.HasPrefix(root.Get("swagger").Str(), "2") }

// guard makes an error of a panic. kin-openapi expects valid documents, and is given others.
func guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it failed with %v", cause)
		}
	}()
	return work()
}

// brief is a message on one line, without the schema and value that kin-openapi appends.
func brief(message string) string {
	message, _, _ = strings.Cut(message, "\nSchema:")
	return spell.Clip(strings.Join(strings.Fields(message), " "), maxMessage)
}
