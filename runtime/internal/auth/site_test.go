package auth

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestOnlyNamedOriginsGetCORS(t *testing.T) {
	site := Site{Loopback: true, Origins: []string{"https://app.example:*"}}
	for origin, want := range map[string]int{
		"https://app.example:8443": http.StatusNoContent, "https://app.example.evil.example": http.StatusForbidden, "http://localhost:1": http.StatusOK,
	} {
		r, w := httptest.NewRequest(http.MethodOptions, "http://127.0.0.1:1/mcp", nil), httptest.NewRecorder()
		r.Header.Set("Origin", origin)
		admitted, shared := site.Admit(w, r), w.Header().Get("Access-Control-Allow-Origin") == origin
		if w.Code != want || admitted != (want == http.StatusOK) || shared != (want == http.StatusNoContent) {
			t.Errorf("%s: %d, admitted %v, shared %v", origin, w.Code, admitted, shared)
		}
	}
}
