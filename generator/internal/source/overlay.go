package source

import (
	"slices"
	"strconv"
	"strings"

	"github.com/speakeasy-api/openapi/overlay"
	"gopkg.in/yaml.v3"

	"github.com/mcpgen/mcpgen/generator/internal/problem"
)

// ApplyOverlay changes a file as an OpenAPI Overlay says. An action that matches nothing is an error.
func ApplyOverlay(file, changes *File) error {
	actions := changes.Root.Get("actions").Items()
	if changes.Root.Get("overlay") == nil || len(actions) == 0 {
		return problem.At(changes.Root.Pos(), "this is not an OpenAPI Overlay: it needs \"overlay\" and a list of \"actions\"")
	}
	// A loader that serves several runs hands out the same file each time.
	if slices.Contains(file.overlays, changes) {
		return nil
	}
	var tree translation
	root := &yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{tree.toYAML(file.Root)}}
	var problems problem.List
	for _, n := range actions {
		action := overlay.Action{Target: n.Get("target").Str(), Remove: n.Get("remove").True(), Copy: n.Get("copy").Str()}
		if update := n.Get("update"); update != nil {
			action.Update = *tree.toYAML(update)
		} else if !action.Remove && action.Copy == "" {
			problems.Add(n.Pos(), "this action needs \"update\", \"remove\" or \"copy\"")
			continue
		}
		// Given version 1.0.0, the library replaces a list that the action should add to.
		one := overlay.Overlay{Version: "1.1.0", JSONPathVersion: "rfc9535", Actions: []overlay.Action{action}}
		if _, err := one.ApplyToStrict(root); err != nil {
			problems.Add(n.Pos(), "%s; correct the target or remove the action", strings.Join(strings.Fields(err.Error()), " "))
		}
	}
	if problems == nil {
		file.Root, file.labels, file.overlays = tree.fromYAML(root.Content[0], file), nil, append(file.overlays, changes)
	}
	return problems.Err()
}

// translation converts to and from the overlay library's tree. The library
// copies a node's anchor but not its position, so the anchor numbers the original.
type translation []*Node

var tags = [...]string{Null: "!!null", Bool: "!!bool", Number: "!!float", String: "!!str", Array: "!!seq", Object: "!!map"}

func (t *translation) toYAML(n *Node) *yaml.Node {
	y := &yaml.Node{Kind: yaml.ScalarNode, Tag: tags[n.Kind], Value: n.Text, Anchor: strconv.Itoa(len(*t))}
	*t = append(*t, n)
	switch n.Kind {
	case Number:
		if !strings.ContainsAny(n.Text, ".eE") {
			y.Tag = "!!int"
		}
	case Array:
		y.Kind = yaml.SequenceNode
	case Object:
		y.Kind = yaml.MappingNode
	}
	for _, child := range n.Children {
		if n.Kind == Object {
			y.Content = append(y.Content, &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: child.Key})
		}
		y.Content = append(y.Content, t.toYAML(child))
	}
	return y
}

func (t translation) fromYAML(y *yaml.Node, file *File) *Node {
	index, _ := strconv.Atoi(y.Anchor)
	original := t[index]
	n := &Node{Kind: original.Kind, Text: y.Value, File: original.File, line: original.line, column: original.column}
	if n.File != file {
		// Messages name the overlay, but its references are the document's.
		n.File = &File{Location: file.Location, Name: original.File.Name, of: file}
	}
	if y.Kind == yaml.ScalarNode && y.Value != original.Text { // updated in place
		n.Kind = plainKind(y.Value)
		if original.Kind == String || y.Tag == "!!str" {
			n.Kind = String
		}
	}
	for i := 0; i < len(y.Content); i++ {
		key := ""
		if n.Kind == Object {
			key, i = y.Content[i].Value, i+1
		}
		child := t.fromYAML(y.Content[i], file)
		child.Key = key
		n.add(child)
	}
	return n
}
