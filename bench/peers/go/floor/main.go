// Command floor does the least that any net/http proxy must: one upstream GET, read whole and written back.
package main

import (
	"flag"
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
		body, err := forward.Get(*upstream + r.URL.RequestURI())
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadGateway)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Content-Length", strconv.Itoa(len(body)))
		_, _ = w.Write(body)
	})))
}
