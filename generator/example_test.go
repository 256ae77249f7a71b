package generator_test

import (
	"fmt"
	"log"
	"path"

	"github.com/mcpgen/mcpgen/generator"
	"github.com/mcpgen/mcpgen/generator/output"
)

func ExampleGenerate() {
	files, _, err := generator.Generate("testdata/shop/mcpgen.yaml")
	if err != nil {
		log.Fatal(err)
	}
	for name := range files {
		if path.Dir(name) == "surface/tools" {
			fmt.Println(name)
		}
	}
	// Output: surface/tools/list_orders.json
}

// A test can check that committed output is current, without writing anything.
func ExampleGenerate_check() {
	files, project, err := generator.Generate("testdata/shop/mcpgen.yaml")
	if err != nil {
		log.Fatal(err)
	}
	changes, err := output.Plan(project.Output, files)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("stale:", len(changes) > 0)
	// Output: stale: true
}

// No rule of this project matches POST /orders, so that operation awaits review.
func ExampleProject_Findings() {
	_, project, err := generator.Generate("testdata/shop/mcpgen.yaml")
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range project.Findings() {
		fmt.Printf("line %d: %.30s\n", finding.Line, finding.Message)
	}
	// Output: line 6: POST /orders is pending review
}
