package call

import (
	"github.com/mcpgen/mcpgen/runtime/internal/hook"
)

// Nullable is an optional value that can also be sent as null. The zero Nullable is left out.
type Nullable[T any] struct {
	Value *T
	Null  bool
}

// Some returns a Nullable that holds v.
func Some[T any](v T) Nullable[T] { return Nullable[T]{Value: &v} }

// MarshalJSON writes the value, or null.
func (n Nullable[T]) MarshalJSON() ([]byte, error) { return hook.Marshal(n.Value) }

// UnmarshalJSON reads a value, or null.
func (n *Nullable[T]) UnmarshalJSON(text []byte) error {
	n.Null = string(text) == "null"
	return hook.Unmarshal(text, &n.Value)
}
