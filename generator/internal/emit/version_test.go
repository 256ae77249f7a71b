package emit_test

import (
	"fmt"
	"go/scanner"
	"go/token"
	"hash/crc32"
	"io"
	"maps"
	"path"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// The version ends in a digest of what generated code and the runtime agree on, so that cannot change without it.
func TestTheVersionFollowsTheContract(t *testing.T) {
	const digits = 1_000_000
	digest := crc32.NewIEEE()
	writeShape(digest, reflect.TypeFor[catalog.Catalog](), map[reflect.Type]bool{})
	files := generate(t, nil)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if path.Ext(name) == ".go" {
			writeTokens(digest, files[name])
		}
	}
	if sum := int(digest.Sum32() % digits); catalog.MaxVersion%digits != sum {
		t.Errorf("the catalog's shape or the generated code has changed: in runtime/catalog/version.go, "+
			"set MaxVersion to %d_%06d, then run make generate", catalog.MaxVersion/digits+1, sum)
	}
}

func writeShape(w io.Writer, t reflect.Type, seen map[reflect.Type]bool) {
	fmt.Fprintln(w, t, t.Kind())
	if seen[t] {
		return
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		writeShape(w, t.Elem(), seen)
	case reflect.Struct:
		for field := range t.Fields() {
			fmt.Fprintln(w, field.Name, field.Tag)
			writeShape(w, field.Type, seen)
		}
	}
}

// writeTokens writes Go source without its comments, its layout and the version itself.
func writeTokens(w io.Writer, source []byte) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
		if text != strconv.Itoa(catalog.MaxVersion) {
			fmt.Fprintln(w, kind, text)
		}
	}
}
