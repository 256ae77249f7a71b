package pipeline

import (
	"context"
	"maps"
	"slices"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/hook"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
)

// maxLookups bounds the records whose owners are read for one call.
const maxLookups = 100

// lookups are the reads that a call makes before it is sent. None is made twice.
type lookups struct {
	ctx   context.Context
	outer *invocation
	args  value.Object
	made  map[string]lookedUp
	known value.Object
}

type lookedUp struct {
	record result.Result
	err    error
}

// checkOwners refuses a call that names a record of another account than the bound one.
// It reports whether a record was seen to be the bound account's.
func (l *lookups) checkOwners() (owned bool, err error) {
	p, bound := l.outer.pipeline, l.outer.caller.Account
	if bound == "" {
		return false, nil
	}
	for _, lookup := range l.outer.tool.OwnerLookups {
		reads, err := bind(&lookup, l.args, maxLookups)
		if err != nil {
			return false, err
		}
		for _, args := range reads {
			if len(args) < len(lookup.Args) || l.outer.planned.awaits(args) { // the call names no such record yet
				continue
			}
			record, err := l.read(lookup.Tool, args, true)
			if err != nil {
				return false, err
			}
			mine, err := p.accounts.Owned(p.tools.Get(lookup.Tool).Tool, record, bound)
			if err != nil {
				return false, err
			}
			owned = owned || mine
		}
	}
	return owned, nil
}

// Known is what Context found when it was last called.
func (l *lookups) Known() value.Object { return l.known }

// Forget makes each read be made again.
func (l *lookups) Forget() { l.made = nil }

// Context returns the fields that the tool's preview shows, or nil if it shows none.
func (l *lookups) Context() (value.Object, error) {
	lookup := l.outer.tool.Safety.Lookup
	if lookup == nil {
		return nil, nil
	}
	reads, err := bind(lookup, l.args, 1)
	if err != nil || l.outer.planned.awaits(reads[0]) {
		return nil, err
	}
	got, err := l.read(lookup.Tool, reads[0], false)
	if err != nil {
		return nil, err
	}
	record, _ := value.Decode(got.AsJSON())
	fields := value.Object{}
	for _, path := range lookup.Fields {
		if found := value.At(record, path); len(found) == 1 {
			fields[path] = found[0]
		} else if found != nil {
			fields[path] = found
		}
	}
	l.known = fields
	return fields, nil
}

func (l *lookups) read(tool string, args value.Object, ownerCheck bool) (result.Result, error) {
	p, caller := l.outer.pipeline, *l.outer.caller
	caller.Toolset = "" // the read belongs to the tool
	if !ownerCheck {
		if _, err := p.tools.Find(&caller, tool); err != nil {
			return result.Result{}, err
		}
	}
	arguments := value.Append(nil, args)
	key := tool + string(arguments)
	found, made := l.made[key]
	if !made {
		found.record, found.err = p.runInner(l.ctx, &invocation{
			pipeline: p, Request: Request{Name: tool, Arguments: arguments}, caller: &caller, step: hook.Call, parent: l.outer, ownerCheck: ownerCheck,
		})
		if l.made == nil {
			l.made = map[string]lookedUp{}
		}
		l.made[key] = found
	}
	return found.record, found.err
}

// bind returns the arguments of a lookup's reads: one for each record that the call names.
func bind(lookup *catalog.Lookup, given value.Object, most int) ([]value.Object, error) {
	reads := []value.Object{{}}
	for _, binding := range lookup.Args {
		found := slices.DeleteFunc(value.At(given, binding.From), func(v any) bool { return v == nil })
		found = slices.CompactFunc(found, value.Equal)
		if len(found) > 1 && (len(reads) > 1 || len(found) > most) {
			return nil, fault.Invalid("$.%s: has several values, but this tool looks up at most %d first; make several calls", binding.From, most)
		}
		for len(reads) < len(found) {
			reads = append(reads, maps.Clone(reads[0]))
		}
		for i := range reads {
			if len(found) > 0 {
				reads[i][binding.Name] = found[i%len(found)]
			}
		}
	}
	return reads, nil
}
