package sheet

import "strings"

// Totals are what a plan moves, by currency.
func (s Sheet) Totals() []string { return s.listed("totals") }

// Payees are those whom a plan's steps name, each once.
func (s Sheet) Payees() []string { return s.listed("payees") }

func (s Sheet) listed(name string) (values []string) {
	for _, field := range s.Fields {
		if list, _, _ := strings.Cut(field.Name, "["); list == name {
			values = append(values, field.Value)
		}
	}
	return values
}
