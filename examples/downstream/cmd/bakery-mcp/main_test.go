package main

import (
	"net/http"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/servertest"
)

func TestBulkOrderNeverReachesTheAPI(t *testing.T) {
	server := servertest.Start(t, newServer(), servertest.Reply(http.StatusCreated, `{"id":"o1"}`))

	text, refused := server.Call("create_order", `{"loaf":"rye","quantity":13}`)
	if sent := len(server.Requests()); !refused || !strings.Contains(text, "ring the bakery") || sent != 0 {
		t.Errorf("13 loaves sent %d requests and gave %s", sent, text)
	}
	text, refused = server.Call("create_order", `{"loaf":"rye","quantity":12}`)
	if sent := len(server.Requests()); refused || sent != 1 {
		t.Errorf("12 loaves sent %d requests and gave %s", sent, text)
	}
}

func TestListSoldOut(t *testing.T) {
	server := servertest.Start(t, newServer(), servertest.Reply(http.StatusOK, `[{"name":"rye","left":0},{"name":"spelt","left":3}]`))

	if text, _ := server.Call("list_sold_out", `{}`); text != `{"loaves":["rye"]}` {
		t.Errorf("got %s", text)
	}
}
