package output_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/mcpgen/mcpgen/generator/output"
)

func Example() {
	dir, err := os.MkdirTemp("", "generated")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)

	write := func(files map[string][]byte) {
		changes, err := output.Plan(dir, files)
		if err == nil {
			err = output.Apply(changes)
		}
		if err != nil {
			fmt.Println(err)
		}
		names, _ := filepath.Glob(filepath.Join(dir, "*.go"))
		for i := range names {
			names[i] = filepath.Base(names[i])
		}
		fmt.Println(names)
	}
	write(map[string][]byte{"orders.go": []byte("package shop\n")})

	// The next run removes orders.go, which is no longer generated, and leaves mine.go alone.
	_ = os.WriteFile(filepath.Join(dir, "mine.go"), []byte("package shop\n"), 0o644)
	write(map[string][]byte{"sales.go": []byte("package shop\n")})
	// Output:
	// [orders.go]
	// [mine.go sales.go]
}
