package oauth

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgen/mcpgen/runtime/internal/resource"
)

const maxUserID = 255

type user struct {
	ID   string `json:"id"`
	Name string `json:"name,omitzero"`
}

// userinfo is the API's account of a user. OpenID Connect names the user in sub, and other APIs do in id.
type userinfo struct {
	Subject   jsontext.Value `json:"sub"`
	ID        jsontext.Value `json:"id"`
	Name      jsontext.Value `json:"name"`
	Preferred jsontext.Value `json:"preferred_username"`
	Username  jsontext.Value `json:"username"`
	Login     jsontext.Value `json:"login"`
}

// user asks the API whose token this is. The error is errEnded if the API does not take the token.
func (u *upstream) user(ctx context.Context, access string) (user, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, u.userinfo, nil)
	if err != nil {
		return user{}, err
	}
	req.Header.Set("Authorization", "Bearer "+access)
	req.Header.Set("Accept", "application/json")
	reply, err := u.client.Do(req)
	if err != nil {
		return user{}, err
	}
	defer reply.Body.Close()
	switch reply.StatusCode {
	case http.StatusBadRequest, http.StatusUnauthorized, http.StatusForbidden:
		return user{}, fmt.Errorf("%w: its userinfo endpoint answered %d", errEnded, reply.StatusCode)
	}
	var info userinfo
	err = json.UnmarshalRead(io.LimitReader(reply.Body, 1<<20), &info)
	id := cmp.Or(textOf(info.Subject), textOf(info.ID))
	if reply.StatusCode != http.StatusOK || err != nil || id == "" || len(id) > maxUserID {
		return user{}, fmt.Errorf("the API's userinfo endpoint answered %d without a usable sub or id", reply.StatusCode)
	}
	name := cmp.Or(textOf(info.Name), textOf(info.Preferred), textOf(info.Username), textOf(info.Login))
	return user{ID: id, Name: resource.Label(name)}, nil
}

// textOf returns a string's text or a number's digits, and "" for any other value.
func textOf(value jsontext.Value) (text string) {
	if value.Kind() == '0' {
		return string(value)
	}
	_ = json.Unmarshal(value, &text)
	return text
}
