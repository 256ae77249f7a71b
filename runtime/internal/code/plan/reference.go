package plan

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
	"github.com/mcpgen/mcpgen/runtime/internal/toolset"
)

// reference is an argument that takes an id from an earlier step's result.
type reference struct {
	// step counts from 1, and path is in its result.
	step int
	path string
	// at is the argument's place, such as $.items[0].id, and names has the names on the way there.
	at    string
	names []string
}

// substitute returns a copy of a step's arguments with what resolve gives for each reference.
func substitute(step Step, resolve func(reference) (any, error)) (value.Object, error) {
	args, err := toolset.DecodeArguments([]byte(step.Arguments))
	if err != nil {
		return nil, err
	}
	var visit func(v any, at string, names []string) (any, error)
	visit = func(v any, at string, names []string) (_ any, err error) {
		switch v := v.(type) {
		case []any:
			for i := 0; i < len(v) && err == nil; i++ {
				v[i], err = visit(v[i], at+"["+strconv.Itoa(i)+"]", names)
			}
		case value.Object:
			if from, isReference := v["$from_step"].(json.Number); isReference && names != nil {
				number, _ := strconv.Atoi(string(from))
				path, _ := v["$path"].(string)
				return resolve(reference{number, path, at, names})
			}
			for _, name := range value.Names(v) {
				if v[name], err = visit(v[name], at+"."+name, append(slices.Clip(names), name)); err != nil {
					break
				}
			}
		}
		return v, err
	}
	_, err = visit(args, "$", nil)
	return args, err
}

// standIn is what a person is shown, and what is checked, in place of the id.
func (r reference) standIn() string { return fmt.Sprintf("%s-from-step-%d", r.path, r.step) }

var (
	idName = regexp.MustCompile(`(?:^|[._-])(?i:ids?|uuid|sid|slug)$|[a-z](?:Ids?|IDs?|Sid)$`)
	// recordNames are what money may be moved for, as against whom it goes to.
	recordNames = regexp.MustCompile(`^(?:payment|paymentintent|charge|invoice|order|transaction|subscription|quote)s?(?:ids?)?$`)
	payeeNames  = regexp.MustCompile(`^to$|^to(?:id|address|account)|payee|recipient|receiver|destination|beneficiary|counterparty|iban|wallet|bankaccount|payoutmethod`)
	// partyNames are payees only where money moves.
	partyNames = regexp.MustCompile(`vendor|merchant|seller|customer|member|user|email`)
)

// check lets a reference stand only for the id of a record. A person must see every amount and every payee.
func (r reference) check(tool *catalog.Tool, ownNumber int) error {
	name, movesMoney := r.names[len(r.names)-1], tool.Safety.Has(catalog.RiskMoneyMovement)
	arg := tool.Arg(r.names[0])
	inPath := arg != nil && arg.In == catalog.InPath
	// What an id stands for is in its own name or, if that is just "id", in the name before it.
	about := spell.Fold(name)
	if about == "id" && inPath {
		before, _, _ := strings.Cut(tool.Request.Path, "/{"+arg.WireName()+"}")
		about = spell.Fold(before[strings.LastIndexByte(before, '/')+1:])
	} else if about == "id" && len(r.names) > 1 {
		about = spell.Fold(r.names[len(r.names)-2])
	}
	isAmount := slices.ContainsFunc(tool.Safety.Money, func(m catalog.Money) bool { return m.Path == strings.Join(r.names, ".") })
	isPayee := slices.ContainsFunc(r.names, func(name string) bool { return payeeNames.MatchString(spell.Fold(name)) })
	switch {
	case r.step < 1 || r.step >= ownNumber:
		return fault.Invalid("%s: must come from an earlier step of this plan", r.at)
	case !idName.MatchString(r.path):
		return fault.Invalid("%s: only an id may come from an earlier step's result, such as step.id, and %q is none", r.at, r.path)
	case isAmount, isPayee, movesMoney && !recordNames.MatchString(about), !inPath && !idName.MatchString(name) && !recordNames.MatchString(about) && !partyNames.MatchString(about):
		return fault.Invalid("%s: cannot come from an earlier step's result, as it could decide an amount or a payee; run that step in a plan of its own first", r.at)
	}
	return nil
}

// idIn returns the id that the reference names in its step's result.
func (r reference) idIn(got result.Result) (any, error) {
	decoded, _ := value.Decode(got.AsJSON())
	if found := value.At(decoded, r.path); len(found) == 1 {
		switch id := found[0].(type) {
		case string, json.Number:
			return id, nil
		}
	}
	return nil, fault.New(fault.Refused, "%s: the result of step %d has no one id at %s", r.at, r.step, r.path)
}
