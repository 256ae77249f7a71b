package files

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

const (
	// PathPrefix starts an upload that names a file in the folder. Base64 has no colon.
	PathPrefix = "file:"

	maxNameRunes = 60
	maxNamesakes = 1000
)

// Folder is the one folder that a server may read and write. No name or link leads out of it.
type Folder struct {
	Root *os.Root
	// MaxUpload is the most that the files of one call may hold.
	MaxUpload int64
}

// Save writes a download under a name that is free, unless the folder has it already, and returns its path in the folder.
func (f *Folder) Save(name string, content []byte) (string, error) {
	name = plainName(name)
	extension := path.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	for n := 2; n <= maxNamesakes; n++ {
		file, err := f.Root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err == nil {
			_, err = file.Write(content)
			if err := errors.Join(err, file.Close()); err != nil {
				return "", errors.Join(err, f.Root.Remove(name))
			}
			return name, nil
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		if there, err := f.read(name, int64(len(content))); err == nil && bytes.Equal(there, content) {
			return name, nil
		}
		name = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
	return "", fmt.Errorf("%d files have the name %s", maxNamesakes, stem)
}

// plainName keeps the API from choosing a path, a hidden file or an option of a command.
func plainName(name string) string {
	runes := []rune(name[strings.LastIndexAny(name, `/\`)+1:])
	runes = runes[max(0, len(runes)-maxNameRunes):]
	for i, r := range runes {
		if !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && r != '.' && r != '-' {
			runes[i] = '_'
		}
	}
	return cmp.Or(strings.Trim(string(runes), ".-"), "download")
}

func (f *Folder) read(name string, limit int64) ([]byte, error) {
	info, err := f.Root.Stat(name) // before opening, which a pipe would block
	switch {
	case err != nil || !info.Mode().IsRegular():
		return nil, errors.New("is not a file in the server's folder")
	case info.Size() > limit:
		return nil, fmt.Errorf("makes the call's files larger than %d bytes (server.max_request_bytes)", f.MaxUpload)
	}
	file, err := f.Root.Open(name)
	if err != nil {
		return nil, errors.New("cannot be opened")
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, info.Size()+1))
	if err != nil || int64(len(content)) != info.Size() {
		return nil, errors.New("could not be read whole")
	}
	return content, nil
}

// Fill puts each file's content in place of its path, and returns how many bytes it read.
// Every later stage sees the content, so an approval is bound to that and not to the path.
func (f *Folder) Fill(tool *catalog.Tool, args value.Object) (size int64, err error) {
	for name, given := range args {
		arg := tool.Arg(name)
		if arg == nil || !wire.IsUpload(tool, arg) {
			continue
		}
		items, isList := given.([]any)
		if !isList {
			items = []any{given}
		}
		for i, item := range items {
			text, _ := item.(string)
			file, byPath := strings.CutPrefix(text, PathPrefix)
			if !byPath {
				continue
			}
			if strings.Contains("/"+filepath.ToSlash(filepath.Clean(file)), "/.") {
				return 0, fault.Invalid("$.%s: %.200q is hidden, or outside the server's folder", name, file)
			}
			content, err := f.read(file, f.MaxUpload-size)
			if err != nil {
				return 0, fault.Invalid("$.%s: %.200q %v", name, file, err)
			}
			size += int64(len(content))
			items[i] = dataURL(arg, filepath.Base(file), content)
		}
		if !isList {
			args[name] = items[0]
		}
	}
	return size, nil
}

// RefusePaths returns an error if an upload names a file, in a call for which no file is read.
func RefusePaths(tool *catalog.Tool, args value.Object, why, wayOut string) error {
	for i := range tool.Args {
		arg := &tool.Args[i]
		if !wire.IsUpload(tool, arg) {
			continue
		}
		items, isList := args[arg.Name].([]any)
		if !isList {
			items = []any{args[arg.Name]}
		}
		for _, item := range items {
			if text, _ := item.(string); strings.HasPrefix(text, PathPrefix) {
				return fault.Invalid("$.%s: names a file, but %s", arg.Name, why).Then(wayOut)
			}
		}
	}
	return nil
}

func dataURL(arg *catalog.Arg, name string, content []byte) string {
	mediaType := arg.MediaType
	if mediaType == "" || strings.ContainsAny(mediaType, "*,") {
		mediaType = cmp.Or(mime.TypeByExtension(path.Ext(name)), http.DetectContentType(content))
	}
	mediaType, _, _ = strings.Cut(mediaType, ";")
	head := mime.FormatMediaType(mediaType, map[string]string{"name": strings.ReplaceAll(name, ";", "_")})
	return "data:" + head + ";base64," + base64.StdEncoding.EncodeToString(content)
}
