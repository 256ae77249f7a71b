// Command kinload loads each document with kin-openapi, and does nothing else.
package main

import (
	"log"
	"os"

	"github.com/getkin/kin-openapi/openapi3"
)

func main() {
	for _, file := range os.Args[1:] {
		loader := openapi3.NewLoader()
		loader.IsExternalRefsAllowed = true
		loader.ReadFromURIFunc = openapi3.URIMapCache(openapi3.ReadFromFile) // never the network
		if _, err := loader.LoadFromFile(file); err != nil {
			log.Fatal(err)
		}
	}
}
