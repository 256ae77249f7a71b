// Package catalogcache keeps the catalog that mcpgen serve last made of a project, so that a
// client which starts the server many times waits for the documents to be read only once.
//
// An entry is used only by the executable that wrote it, and only while all its inputs are unchanged.
// The cache is an aid: whatever goes wrong with it, the project is simply read again.
package catalogcache

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/mcpgen/mcpgen/generator/internal/input"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// keepFor bounds the folder, which would otherwise hold every project that was ever served.
const keepFor = 30 * 24 * time.Hour

// Loaded is all that a server needs of a project.
type Loaded struct {
	Catalog            *catalog.Catalog
	Warnings, Findings problem.List
}

type entry struct {
	Executable string
	Inputs     input.Log
	Loaded     Loaded
}

// Get returns what load gave the last time for these arguments in this folder, or else calls it.
// Load must note in the log all that it reads.
func Get(arguments []string, load func(input.Log) (Loaded, error)) (Loaded, error) {
	file, executable, err := locate(arguments)
	if err != nil {
		return load(nil)
	}
	if kept, err := read(file); err == nil && kept.Executable == executable && kept.Inputs.Unchanged() {
		return kept.Loaded, nil
	}
	fresh := entry{Executable: executable, Inputs: input.Log{}}
	fresh.Loaded, err = load(fresh.Inputs)
	if err == nil && fresh.Inputs.Unchanged() { // an editor may have saved in the meantime
		_ = write(file, fresh)
	}
	return fresh.Loaded, err
}

// locate ignores MCPGEN_CACHE. People may share that folder, because downloads are checked against their pins. A policy is not.
func locate(arguments []string) (file, executable string, err error) {
	cache, noCache := os.UserCacheDir()
	here, noFolder := os.Getwd()
	program, noProgram := os.Executable()
	info, noInfo := os.Stat(program)
	if err := errors.Join(noCache, noFolder, noProgram, noInfo); err != nil {
		return "", "", err
	}
	key := sha256.Sum256(fmt.Appendf(nil, "%q %q", here, arguments))
	return filepath.Join(cache, "mcpgen", "catalogs", hex.EncodeToString(key[:])), fmt.Sprint(program, info.Size(), info.ModTime().UnixNano()), nil
}

// A file is an entry in gob, and then its SHA-256.
func read(file string) (kept entry, err error) {
	content, err := os.ReadFile(file)
	body := content[:max(0, len(content)-sha256.Size)]
	if sum := sha256.Sum256(body); err != nil || !bytes.HasSuffix(content, sum[:]) {
		return entry{}, errors.New("the entry is missing or damaged")
	}
	gob.Register(typeText(""))
	err = gob.NewDecoder(bytes.NewReader(body)).Decode(&kept)
	return kept, err
}

// write needs no lock: a reader that meets half a file finds the sum wrong.
func write(file string, e entry) error {
	e.Loaded.Catalog = withTypesAsText(e.Loaded.Catalog)
	var body bytes.Buffer
	gob.Register(typeText(""))
	if err := errors.Join(gob.NewEncoder(&body).Encode(e), os.MkdirAll(filepath.Dir(file), 0o700)); err != nil {
		return err
	}
	prune(filepath.Dir(file))
	sum := sha256.Sum256(body.Bytes())
	return os.WriteFile(file, append(body.Bytes(), sum[:]...), 0o600)
}

func prune(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, old := range entries {
		if info, err := old.Info(); err == nil && time.Since(info.ModTime()) > keepFor {
			_ = os.Remove(filepath.Join(dir, old.Name()))
		}
	}
}

// typeText is a result's type, written out. A fresh catalog derives it from the document when asked.
type typeText string

func (t typeText) String() string { return string(t) }

func withTypesAsText(c *catalog.Catalog) *catalog.Catalog {
	plain := *c
	plain.Tools = slices.Clone(c.Tools)
	for i, tool := range c.Tools {
		if tool.Returns != nil {
			plain.Tools[i] = new(*tool)
			plain.Tools[i].Returns = typeText(tool.Returns.String())
		}
	}
	return &plain
}
