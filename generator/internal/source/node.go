// Package source reads JSON and YAML files into one kind of tree, with
// positions and exact values, and follows the references between them.
package source

import (
	"encoding/json"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/internal/value"
)

// Kind is the JSON type of a node.
type Kind uint8

// The kinds.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

func (k Kind) String() string {
	return [...]string{"nothing", "true or false", "a number", "text", "a list", "a mapping"}[k]
}

// File is a parsed file or URL.
type File struct {
	// Location is an absolute path or a URL. Name is how messages show it.
	Location, Name string
	Root           *Node
	// Repeats lists keys that occur twice with different values. The last one stands.
	Repeats problem.List

	// earlier has, by where a repeated key is written, where it was written before.
	earlier map[problem.Pos]problem.Pos
	// of is the document that this file's nodes were laid over.
	of *File
	// overlays are those applied so far.
	overlays []*File
	// labels finds the objects that have an $id or an anchor. It is built on first use.
	labels map[label]*Node
}

// Node is a value in a file. Its methods take a nil Node as a missing one.
type Node struct {
	// Key is the node's name in its parent, if that is an object.
	Key string
	// Text is a scalar as it was written, without quotes.
	Text     string
	Children []*Node
	Parent   *Node
	File     *File

	index        map[string]*Node
	line, column int32
	// place is a member's position among its parent's Children.
	place int32
	Kind  Kind
}

// indexFrom is the size from which an object's members are found by a map.
const indexFrom = 24

// Pos is where the node, or its key, is written.
func (n *Node) Pos() problem.Pos {
	return problem.Pos{File: n.File.Name, Line: int(n.line), Column: int(n.column)}
}

// Is reports whether the node is there and of that kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Get returns an object's member.
func (n *Node) Get(key string) *Node {
	if !n.Is(Object) {
		return nil
	}
	if n.index != nil {
		return n.index[key]
	}
	for _, child := range n.Children {
		if child.Key == key {
			return child
		}
	}
	return nil
}

// Members returns an object's members, in order.
func (n *Node) Members() []*Node {
	if !n.Is(Object) {
		return nil
	}
	return n.Children
}

// Items returns a list's items.
func (n *Node) Items() []*Node {
	if !n.Is(Array) {
		return nil
	}
	return n.Children
}

// Str returns a scalar as it was written, so that an unquoted 1.10 stays "1.10".
func (n *Node) Str() string {
	if n == nil || n.Kind == Null {
		return ""
	}
	return n.Text
}

// Strings returns a list of scalars. A single scalar is a list of one.
func (n *Node) Strings() (texts []string) {
	if n.Is(String) {
		return []string{n.Text}
	}
	for _, item := range n.Items() {
		texts = append(texts, item.Str())
	}
	return texts
}

// True reports whether the node says true, even in quotes.
func (n *Node) True() bool { return strings.EqualFold(n.Str(), "true") }

// Value returns the node as a value of package value.
func (n *Node) Value() any {
	switch {
	case n.Is(Bool):
		return n.True()
	case n.Is(Number):
		return json.Number(jsonNumber(n.Text))
	case n.Is(String):
		return n.Text
	case n.Is(Array):
		items := make([]any, len(n.Children))
		for i, child := range n.Children {
			items[i] = child.Value()
		}
		return items
	case n.Is(Object):
		members := make(value.Object, len(n.Children))
		for _, child := range n.Children {
			members[child.Key] = child.Value()
		}
		return members
	}
	return nil
}

// JSON returns the node as compact JSON.
func (n *Node) JSON() []byte { return value.Append(nil, n.Value()) }

// put adds a member. If the key is taken, it replaces the old member and returns it.
func (n *Node) put(child *Node) (old *Node) {
	child.Parent = n
	old = n.Get(child.Key)
	if old != nil {
		child.place, n.Children[old.place] = old.place, child
	} else {
		child.place, n.Children = int32(len(n.Children)), append(n.Children, child)
	}
	if n.index != nil {
		n.index[child.Key] = child
	} else if len(n.Children) == indexFrom {
		n.index = make(map[string]*Node)
		for _, member := range n.Children {
			n.index[member.Key] = member
		}
	}
	return old
}

// add adds a member or an item as the file gives it.
func (n *Node) add(child *Node) {
	if n.Kind == Array {
		child.Parent, n.Children = n, append(n.Children, child)
		return
	}
	old := n.put(child)
	if old == nil {
		return
	}
	if n.File.earlier == nil {
		n.File.earlier = map[problem.Pos]problem.Pos{}
	}
	n.File.earlier[child.Pos()] = old.Pos()
	if !value.Equal(old.Value(), child.Value()) {
		n.File.Repeats.Add(child.Pos(), "%q is also given at %s; keep one", child.Key, old.Pos())
	}
}

// Earlier returns where a member's key was written before in the same mapping, if it was.
func (n *Node) Earlier() (at problem.Pos, repeated bool) {
	if n != nil {
		at, repeated = n.File.earlier[n.Pos()]
	}
	return at, repeated
}
