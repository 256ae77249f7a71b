package source

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/mcpgen/mcpgen/generator/internal/problem"
)

// Unpinned is a pin that accepts whatever the URL holds now. Reading the URL replaces it with the real sum.
const Unpinned = "unpinned"

const downloadTimeout = 2 * time.Minute

// Sum is the SHA-256 of content, in hex.
func Sum(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

// cached is where content with that sum is kept, so that later runs work offline.
func cached(sum string) string {
	dir := os.Getenv("MCPGEN_CACHE")
	if dir == "" {
		base, _ := os.UserCacheDir()
		dir = filepath.Join(base, "mcpgen")
	}
	return filepath.Join(dir, sum)
}

func (l *Loader) download(url string) ([]byte, error) {
	pin, allowed := l.Pins[url]
	if !allowed {
		return nil, fmt.Errorf("%s is on the network; to allow it, add it to references.urls and run mcpgen update", url)
	}
	if content, err := os.ReadFile(cached(pin)); err == nil && Sum(content) == pin {
		return content, nil
	}
	content, err := fetch(url)
	if err != nil {
		return nil, fmt.Errorf("fetching %s: %w", url, err)
	}
	sum := Sum(content)
	if pin != Unpinned && pin != sum {
		return nil, fmt.Errorf("%s has the sha256 %s, not the pinned one; to accept that, run mcpgen update", url, sum)
	}
	l.Pins[url] = sum
	if err := errors.Join(os.MkdirAll(filepath.Dir(cached(sum)), 0o755), os.WriteFile(cached(sum), content, 0o644)); err != nil {
		l.Warnings.Add(problem.Pos{File: url}, "it was not cached, so the next run needs the network; set MCPGEN_CACHE to a writable folder")
	}
	return content, nil
}

func fetch(url string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), downloadTimeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, errors.New(resp.Status)
	}
	return readBounded(resp.Body)
}
