// Command floor does the least that any net/http proxy must: one upstream request, read whole and written back.
package main

import (
	"flag"
	"io"
	"log"
	"net/http"
	"strconv"

	"github.com/mcpgen/mcpgen/bench/peers/go/forward"
)

func main() {
	port := flag.String("port", "", "the loopback port to listen on")
	upstream := flag.String("upstream", "", "the API's base URL")
	flag.Parse()
	log.Fatal(http.ListenAndServe("127.0.0.1:"+*port, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := pass(r, *upstream+r.URL.RequestURI())
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadGateway)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Content-Length", strconv.Itoa(len(body)))
		_, _ = w.Write(body)
	})))
}

func pass(r *http.Request, address string) ([]byte, error) {
	if r.Method == http.MethodGet {
		return forward.Get(address)
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, err
	}
	return forward.Post(address, r.Header.Get("Content-Type"), body)
}
