package wire

import (
	"crypto/sha256"

	"github.com/mcpgen/mcpgen/internal/mark"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// IsUpload reports whether an argument's values are files.
func IsUpload(tool *catalog.Tool, arg *catalog.Arg) bool {
	return arg.File || arg.In == catalog.InBody && tool.Request != nil && tool.Request.Body != nil && tool.Request.Body.Encoding == catalog.EncodingBinary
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
		if content, err := decodeFile(arg.Name, v); err == nil {
			file := part{name: arg.WireName(), mediaType: arg.MediaType, content: content}
			file.nameFile(v)
			return mark.File(file.filename, len(content), sha256.Sum256(content))
		}
	}
	return v
}
