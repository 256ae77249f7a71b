package crosscheck

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
)

// Verdict is what kin-openapi makes of a request. The zero Verdict accepts it.
type Verdict struct {
	// Refused lists where the request departs from the document.
	Refused []string
	// Unchecked lists what kin-openapi cannot decode, and so cannot judge.
	Unchecked []string
}

// judge runs the check of one part of a request. Unless the part is JSON, it is decoded by following a schema.
func (v *Verdict) judge(part string, decodedBy *openapi3.SchemaRef, check func() error) {
	if includesItself(decodedBy) {
		v.Unchecked = append(v.Unchecked, part+": its schema includes itself")
		return
	}
	err := guard(check)
	if err == nil {
		return
	}
	failure, answered := errors.AsType[*openapi3filter.RequestError](err)
	if answered && isRefusal(failure, decodedBy != nil) {
		v.Refused = append(v.Refused, part+": "+explain(failure))
	} else {
		v.Unchecked = append(v.Unchecked, part+": "+explain(err))
	}
}

// isRefusal tells a fault of the request from a limit of openapi3filter's decoders, which know only the simpler schemas.
func isRefusal(failure *openapi3filter.RequestError, decodedBySchema bool) bool {
	if mismatch, ok := errors.AsType[*openapi3.SchemaError](failure.Err); ok {
		// A decoder gives null for text that it cannot place, and it guesses which member of a union a parameter is.
		guessed := failure.Parameter != nil && len(mismatch.JSONPointer()) == 0 && (mismatch.SchemaField == "oneOf" || mismatch.SchemaField == "anyOf")
		return !decodedBySchema || !guessed && !holdsNull(mismatch.Value)
	}
	if unparsed, ok := errors.AsType[*openapi3filter.ParseError](failure.Err); ok {
		_, badScalar := errors.AsType[*strconv.NumError](unparsed)
		return badScalar || errors.Is(unparsed, strconv.ErrSyntax) || !decodedBySchema && unparsed.Kind == openapi3filter.KindInvalidFormat
	}
	// With no cause, it is the media type that is wrong.
	return failure.Err == nil || errors.Is(failure.Err, openapi3filter.ErrInvalidRequired)
}

func holdsNull(decoded any) bool {
	fields, _ := decoded.(map[string]any)
	return decoded == nil || slices.ContainsFunc(slices.Collect(maps.Values(fields)), holdsNull)
}

// explain gives the first of an error's innermost causes. The outer ones only repeat the way there.
func explain(err error) string {
	if mismatch, ok := errors.AsType[*openapi3.SchemaError](err); ok {
		for {
			inner, deeper := errors.AsType[*openapi3.SchemaError](mismatch.Origin)
			if !deeper || mismatch.SchemaField == "oneOf" {
				break
			}
			mismatch = inner
		}
		reason, _, _ := strings.Cut(mismatch.Reason, "\n")
		if _, after, placed := strings.Cut(reason, "': "); placed && strings.Contains(reason, "at '") {
			reason = after
		}
		if path := mismatch.JSONPointer(); len(path) > 0 {
			reason = "at /" + strings.Join(path, "/") + ": " + reason
		}
		return brief(reason)
	}
	if failure, ok := errors.AsType[*openapi3filter.RequestError](err); ok {
		err = cmp.Or(failure.Err, errors.New(failure.Reason))
	}
	return brief(err.Error())
}

// includesItself finds a loop of allOf, anyOf and oneOf, which would overflow the stack of openapi3filter's decoder.
func includesItself(root *openapi3.SchemaRef) bool {
	open := map[*openapi3.Schema]bool{}
	var loops func(*openapi3.SchemaRef) bool
	loops = func(ref *openapi3.SchemaRef) bool {
		s := ref.Value
		if isOpen, seen := open[s]; seen || s == nil {
			return isOpen
		}
		open[s] = true
		found := slices.ContainsFunc(slices.Concat(s.AllOf, s.AnyOf, s.OneOf), loops)
		open[s] = false
		return found
	}
	return root != nil && root.WalkSubtree(func(_ string, ref *openapi3.SchemaRef) error {
		if loops(ref) {
			return errors.ErrUnsupported
		}
		return nil
	}) != nil
}
