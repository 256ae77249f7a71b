package config

import "testing"

func TestTheCatalogsKeysNameItsFields(t *testing.T) {
	for part := range catalogKeys {
		for _, key := range Keys(part) {
			if key.Type == nil || key.Doc == "" {
				t.Errorf("%s has no field or no meaning for the key %s", part, key.Name)
			}
		}
	}
}
