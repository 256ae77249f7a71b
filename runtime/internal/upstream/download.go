package upstream

import (
	"bytes"
	"cmp"
	"mime"
	"net/http"
	"strings"
	"unicode/utf8"

	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
)

const octetStream = "application/octet-stream"

// Download returns the reply as a file, byte for byte, if it is one. Promised is the media type that the document gives.
func (r *Reply) Download(promised string) (file result.Result, ok bool) {
	mediaType, charset := r.mediaType()
	disposition := r.Header.Get("Content-Disposition")
	promised, _, _ = strings.Cut(promised, ";")
	// Some frameworks call every JSON reply an attachment, to keep browsers from running it. Those are records, and are redacted.
	if isJSON(mediaType) && (isJSON(promised) || disposition == "" && !isDownloadType(promised)) ||
		mediaType == "text/event-stream" || r.Status == http.StatusNoContent {
		return file, false
	}
	kind, params, _ := mime.ParseMediaType(disposition)
	name := params["filename"]
	// A PDF may be all ASCII, but only its own type makes it bytes to a client.
	media := isDownloadType(mediaType) && mediaType != octetStream
	isText := !media && utf8.Valid(r.Body) && bytes.IndexByte(r.Body, 0) < 0
	switch {
	case kind == "attachment", name != "" && !isJSON(mediaType), media:
	case isDownloadType(promised), mediaType == octetStream && !isJSON(promised):
		if len(r.Body) == 0 && r.Status != http.StatusOK {
			return file, false
		}
	case !isText && charset == "" && !isTextType(mediaType):
	default:
		return file, false
	}
	about := &result.File{Name: spell.Clip(name, 255), MediaType: cmp.Or(mediaType, octetStream)}
	file = result.Result{MediaType: about.MediaType, Body: r.Body, Head: result.Head{File: about}}
	if isText {
		file.MediaType = result.Text
	} else if mediaType == result.Text || mediaType == result.JSON { // these two promise UTF-8
		file.MediaType = octetStream
	}
	if charset != "" {
		about.MediaType += "; charset=" + charset
	}
	return file, true
}

func isJSON(mediaType string) bool { return strings.HasSuffix(mediaType, "json") }

func isTextType(mediaType string) bool {
	return strings.HasPrefix(mediaType, "text/") || strings.Contains(mediaType, "json") || strings.HasSuffix(mediaType, "xml") || strings.HasSuffix(mediaType, "urlencoded")
}

func isDownloadType(mediaType string) bool {
	kind, subtype, _ := strings.Cut(mediaType, "/")
	return kind == "image" && subtype != "svg+xml" || kind == "audio" || kind == "video" || kind == "font" ||
		subtype == "octet-stream" || subtype == "pdf" || subtype == "x-tar" || strings.HasSuffix(subtype, "zip")
}
