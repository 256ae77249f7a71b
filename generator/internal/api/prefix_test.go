package api

import "testing"

func TestAPrefixIsReadFromTheDescription(t *testing.T) {
	for description, want := range map[string]string{
		`Every key is to be prepended with "token" and a space.`: "token",
		`Needs the prefix "Token"`:                               "Token",
		"Give the JWT with the `Bearer ` prefix":                 "Bearer",
		`For example: Authorization: Bearer {jwt}`:               "Bearer",
		`Send "ApiKey <key>"`:                                    "ApiKey",
		`Keys are prefixed with "sk_" or "pk_".`:                 "",
		`Send it without the "Bearer" prefix.`:                   "",
		`Your token (see "Settings").`:                           "",
	} {
		if got := describedPrefix(description); got != want {
			t.Errorf("%s: got %q", description, got)
		}
	}
}
