package validate

import (
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

type failure = jsonschema.ValidationError

// How far a failure puts a value from a member of a union.
const (
	wrongField = 1
	wrongTag   = 10 // an enum is probably what tells the members apart
	ruledOut   = 100
	wrongType  = 1000
)

// causes returns the failures at the leaves.
func causes(e *failure) []*failure {
	if len(e.Causes) == 0 {
		return []*failure{e}
	}
	var parts [][]*failure
	for _, cause := range e.Causes {
		parts = append(parts, causes(cause))
	}
	if keyword := keywordOf(e); keyword == "anyOf" || keyword == "oneOf" {
		return explainUnion(e, parts)
	}
	return slices.Concat(parts...)
}

func keywordOf(e *failure) string {
	return e.KeywordLocation[strings.LastIndexByte(e.KeywordLocation, '/')+1:]
}

// explainUnion follows the member that came nearest to fitting, as that is the one that was meant.
// Where none stands out, it says what each would take.
func explainUnion(union *failure, members [][]*failure) []*failure {
	distance := func(member []*failure) (sum int) {
		for _, leaf := range member {
			sum += weigh(union, leaf)
		}
		return sum
	}
	best := slices.MinFunc(members, func(a, b []*failure) int { return distance(a) - distance(b) })
	rivals := slices.DeleteFunc(slices.Clone(members), func(member []*failure) bool { return distance(member) >= ruledOut })
	if len(rivals) == 0 {
		rivals = members
	}
	for _, leaf := range best {
		if weigh(union, leaf) > wrongField {
			if joined := joinAlike(leaf, rivals); joined != nil {
				return []*failure{joined}
			}
		}
	}
	var options []string
	for _, member := range members {
		if option := describe(union, member); distance(member) == distance(best) && !slices.Contains(options, option) {
			options = append(options, option)
		}
	}
	if len(options) == 1 {
		return best
	}
	return []*failure{{InstanceLocation: union.InstanceLocation, Message: "fits none of its forms; correct one of these: " + strings.Join(options, " | ")}}
}

func weigh(union, leaf *failure) int {
	switch keyword, atUnion := keywordOf(leaf), leaf.InstanceLocation == union.InstanceLocation; {
	case keyword == "type" && atUnion:
		return wrongType
	case keyword == "not" && atUnion:
		return ruledOut
	case keyword == "enum" || keyword == "const":
		return wrongTag
	}
	return wrongField
}

// joinAlike makes one failure of the types or values that the members want in one place. It is nil unless all of them fail there so.
func joinAlike(like *failure, members [][]*failure) *failure {
	var wanted []string
	var got string
	for _, member := range members {
		i := slices.IndexFunc(member, func(leaf *failure) bool {
			return leaf.InstanceLocation == like.InstanceLocation && keywordOf(leaf) == keywordOf(like)
		})
		if i < 0 {
			return nil
		}
		choices, isValue := strings.CutPrefix(member[i].Message, "value must be ")
		if choices, isType := strings.CutPrefix(choices, "expected "); isType && !isValue {
			choices, got, _ = strings.Cut(choices, ", but got ")
			wanted = appendNew(wanted, strings.Split(choices, " or ")...)
			continue
		}
		if !isValue {
			return nil
		}
		wanted = appendNew(wanted, strings.TrimPrefix(choices, "one of "))
	}
	joined := *like
	if got != "" {
		joined.Message = "expected " + strings.Join(wanted, " or ") + ", but got " + got
	} else if len(wanted) > 1 {
		joined.Message = "value must be one of " + strings.Join(wanted, ", ")
	}
	return &joined
}

func appendNew(list []string, items ...string) []string {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// describe words a member's failures, with their paths from the union.
func describe(union *failure, member []*failure) string {
	var words []string
	for _, leaf := range member {
		path := strings.TrimPrefix(dotted(strings.TrimPrefix(leaf.InstanceLocation, union.InstanceLocation)), ".")
		words = append(words, strings.TrimPrefix(path+": ", ": ")+leaf.Message)
	}
	slices.Sort(words)
	return strings.Join(slices.Compact(words), " and ")
}
