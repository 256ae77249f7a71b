package wire

import (
	"cmp"
	"crypto/sha256"
	"mime"
	"net/http"
	"slices"
	"strings"

	"github.com/segmentio/asm/base64"

	"github.com/mcpgen/mcpgen/internal/mark"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

// IsUpload reports whether an argument's values are files.
func IsUpload(tool *catalog.Tool, arg *catalog.Arg) bool {
	return arg.File || arg.In == catalog.InBody && tool.Request != nil && tool.Request.Body != nil && tool.Request.Body.Encoding == catalog.EncodingBinary
}

// decodeFile reads base64, or a data URL, which may also give the file's type and name.
func decodeFile(argument, source string) (file part, err error) {
	if rest, isURL := strings.CutPrefix(source, "data:"); isURL {
		if head, data, isBase64 := strings.Cut(rest, ";base64,"); isBase64 {
			source = data
			if mediaType, params, err := mime.ParseMediaType(head); err == nil {
				file.mediaType, file.filename = mediaType, params["name"]
			}
		}
	}
	file.content, err = base64.StdEncoding.DecodeString(source)
	if err != nil {
		return part{}, fault.Invalid("$.%s: must be the file's content in base64", argument)
	}
	return file, nil
}

// filePart always has a type and a name, as many APIs judge an upload by them.
func filePart(arg *catalog.Arg, source string) (part, error) {
	p, err := decodeFile(arg.Name, source)
	p.name, p.mediaType = arg.WireName(), cmp.Or(p.mediaType, arg.MediaType, http.DetectContentType(p.content))
	if p.filename == "" {
		p.filename = strings.TrimSuffix(p.name, "[]")
		if kind, subtype, _ := strings.Cut(p.mediaType, "/"); kind == "image" || subtype == "pdf" || subtype == "zip" {
			p.filename += "." + subtype
		}
	}
	return p, err
}

// fileBody labels a file with its own type, if that is among those that the API accepts. They may have wildcards.
func fileBody(accepted, source string) (content []byte, mediaType string, err error) {
	file, err := decodeFile("body", source)
	if err != nil {
		return nil, "", err
	}
	own := file.mediaType
	// Whatever is not recognised passes for text, so only other findings count.
	if detected := http.DetectContentType(file.content); own == "" && !strings.HasPrefix(detected, "text/") {
		own = detected
	}
	choices := strings.Split(accepted, ", ")
	if own != "" && slices.ContainsFunc(choices, func(choice string) bool { return admits(choice, own) }) {
		return file.content, own, nil
	}
	if i := slices.IndexFunc(choices, func(choice string) bool { return !strings.Contains(choice, "*") }); i >= 0 {
		return file.content, choices[i], nil
	}
	if file.mediaType != "" {
		return nil, "", fault.Invalid("$.body: the file's type must be %s", accepted)
	}
	return file.content, "application/octet-stream", nil
}

func admits(choice, mediaType string) bool {
	kind, _, isRange := strings.Cut(choice, "*")
	return choice == mediaType || isRange && strings.HasPrefix(mediaType, kind)
}

// DescribeUploads returns an argument's value with each file's name, size and digest in place of its content.
func DescribeUploads(tool *catalog.Tool, arg *catalog.Arg, v any) any {
	if !IsUpload(tool, arg) {
		return v
	}
	switch v := v.(type) {
	case []any:
		described := make([]any, len(v))
		for i := range v {
			described[i] = DescribeUploads(tool, arg, v[i])
		}
		return described
	case string:
		if file, err := filePart(arg, v); err == nil {
			return mark.File(file.filename, len(file.content), sha256.Sum256(file.content))
		}
	}
	return v
}
