package source

import (
	"cmp"
	"errors"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/problem"
)

// Deref follows n's $ref, and its target's, to the end. Members beside a $ref win over the target's.
func (l *Loader) Deref(n *Node) (*Node, error) {
	start := n
	for range MaxRefChain {
		ref := n.Get("$ref")
		if !ref.Is(String) {
			return n, nil
		}
		target, err := l.Resolve(ref)
		if err != nil {
			return nil, err
		}
		if len(n.Children) > 1 && target.Is(Object) {
			target = overlaid(target, n)
		}
		n = target
	}
	return nil, problem.At(start.Pos(), "references loop, or lead through more than %d others; point one at a definition", MaxRefChain)
}

func overlaid(target, siblings *Node) *Node {
	merged := *target
	merged.Children, merged.index = nil, nil
	for _, member := range target.Children {
		if member.Key == "$ref" || siblings.Get(member.Key) == nil {
			merged.Children = append(merged.Children, member)
		}
	}
	for _, member := range siblings.Children {
		if member.Key != "$ref" {
			merged.Children = append(merged.Children, member)
		}
	}
	return &merged
}

// Resolve returns what the text of a reference points at.
func (l *Loader) Resolve(ref *Node) (*Node, error) {
	location, fragment, _ := strings.Cut(ref.Text, "#")
	root := cmp.Or(ref.File.of, ref.File).Root
	if location != "" {
		file, err := l.follow(locate(ref.File.Location, location))
		if err == nil {
			root = file.Root
		} else {
			root = root.File.find(label{"$id", location})
		}
		if root == nil {
			if _, placed := errors.AsType[problem.Problem](err); placed {
				return nil, err
			}
			return nil, problem.At(ref.Pos(), "cannot follow %q: %v", ref.Text, err)
		}
	}
	target := root.At(fragment)
	// A Pydantic schema pasted into a document still points at its own $defs.
	for scope := ref.Parent; target == nil && location == "" && scope != nil; scope = scope.Parent {
		if scope.Get("$defs") != nil || scope.Get("definitions") != nil {
			target = scope.At(fragment)
		}
	}
	if target == nil {
		return nil, problem.At(ref.Pos(), "%q points at nothing; correct it, in an overlay if the document is not yours", ref.Text)
	}
	return target, nil
}

func locate(base, location string) string {
	if IsURL(base) {
		from, _ := url.Parse(base)
		if to, err := from.Parse(location); err == nil && IsURL(to.String()) {
			return to.String()
		}
		return base + "/" + location // a document from the network never names a local file
	}
	if IsURL(location) {
		return location
	}
	path := filepath.FromSlash(unescape(strings.TrimPrefix(location, "file://")))
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(base), path)
}

func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

var unescapeStep = strings.NewReplacer("~1", "/", "~0", "~")

// At follows a JSON pointer, or finds an anchor.
func (n *Node) At(fragment string) *Node {
	if fragment == "" || fragment == "/" {
		return n
	}
	if !strings.Contains(fragment, "/") {
		return cmp.Or(n.File.find(label{"$anchor", fragment}), n.File.find(label{"$dynamicAnchor", fragment}), n.Get(fragment))
	}
	for step := range strings.SplitSeq(strings.TrimPrefix(fragment, "/"), "/") {
		if i, err := strconv.Atoi(step); err == nil && 0 <= i && i < len(n.Items()) {
			n = n.Children[i]
		} else {
			n = n.Get(unescapeStep.Replace(unescape(step)))
		}
		if n == nil {
			return nil
		}
	}
	return n
}

// label is a keyword that names a schema, and the name.
type label struct{ keyword, name string }

// find returns the first object of the file that has the label.
func (f *File) find(l label) *Node {
	if f.labels == nil {
		f.labels = map[label]*Node{}
		f.indexLabels(f.Root)
	}
	return f.labels[l]
}

func (f *File) indexLabels(n *Node) {
	for _, child := range n.Children {
		l := label{child.Key, child.Text}
		if child.Kind == String && (l.keyword == "$id" || l.keyword == "$anchor" || l.keyword == "$dynamicAnchor") && f.labels[l] == nil {
			f.labels[l] = n
		}
		f.indexLabels(child)
	}
}
