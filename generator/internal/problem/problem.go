// Package problem collects what is wrong with the input, each with its place.
package problem

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Pos is a place in a file. Line and Column count from 1, and are 0 if unknown.
type Pos struct {
	File         string
	Line, Column int
}

func (p Pos) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Problem is one thing that is wrong. Its message names the way out.
type Problem struct {
	Pos     Pos
	Message string
}

// At makes a problem.
func At(pos Pos, format string, args ...any) Problem {
	return Problem{pos, fmt.Sprintf(format, args...)}
}

func (p Problem) Error() string {
	if p.Pos.File == "" {
		return p.Message
	}
	return p.Pos.String() + ": " + p.Message
}

// List is the problems of one run.
type List []Problem

// Add adds a problem.
func (l *List) Add(pos Pos, format string, args ...any) { *l = append(*l, At(pos, format, args...)) }

// Absorb adds the problems that err holds, or else err itself at pos. It reports whether there was an error.
func (l *List) Absorb(pos Pos, err error) bool {
	if list, ok := errors.AsType[List](err); ok {
		*l = append(*l, list...)
	} else if one, ok := errors.AsType[Problem](err); ok {
		*l = append(*l, one)
	} else if err != nil {
		l.Add(pos, "%v", err)
	}
	return err != nil
}

// Sorted returns the problems in file order, each once.
func (l List) Sorted() List {
	return slices.Compact(slices.SortedFunc(slices.Values(l), func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.Pos.File, b.Pos.File), a.Pos.Line-b.Pos.Line, a.Pos.Column-b.Pos.Column, cmp.Compare(a.Message, b.Message))
	}))
}

// Err is the list as an error, or nil if it is empty.
func (l List) Err() error {
	if len(l) == 0 {
		return nil
	}
	return l.Sorted()
}

func (l List) Error() string {
	lines := make([]string, len(l))
	for i, p := range l {
		lines[i] = p.Error()
	}
	return strings.Join(lines, "\n")
}
