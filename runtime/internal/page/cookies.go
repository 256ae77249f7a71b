package page

import (
	"net/http"
	"strings"
	"time"
)

// Cookies are those of the site at an origin.
type Cookies struct{ Origin string }

func (c Cookies) secure() bool { return strings.HasPrefix(c.Origin, "https:") }

func (c Cookies) fullName(name string) string {
	if c.secure() { // the prefix keeps sibling domains from planting one
		return "__Host-mcp_" + name
	}
	return "mcp_" + name
}

// Get returns a cookie's value, or "".
func (c Cookies) Get(r *http.Request, name string) string {
	if found, err := r.Cookie(c.fullName(name)); err == nil {
		return found.Value
	}
	return ""
}

// Set gives the browser a cookie that scripts cannot read.
func (c Cookies) Set(w http.ResponseWriter, name, value string, life time.Duration) {
	http.SetCookie(w, &http.Cookie{
		Name: c.fullName(name), Value: value, Path: "/", MaxAge: int(life.Seconds()),
		Secure: c.secure(), HttpOnly: true, SameSite: http.SameSiteLaxMode,
	})
}

// Delete has the browser drop a cookie.
func (c Cookies) Delete(w http.ResponseWriter, name string) { c.Set(w, name, "", -time.Second) }
