package mcp

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/internal/files"
	"github.com/mcpgen/mcpgen/runtime/internal/memory"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
)

// linkRevision is the first that has resource links. An older client is told the URI in text alone.
const linkRevision = "2025-06-18"

// hasLinks reports whether any result can be too large, and so become a resource.
func (s *Server) hasLinks() bool { return s.pipeline.MaxResultBytes() > 0 }

func ownerOf(c *call.Caller) string {
	return fmt.Sprintf("%q %q %q %q", cmp.Or(c.User, c.Token), c.Account, c.Principal, c.Profile)
}

// deliver saves a download in the operator's folder, and links one that is too large for a result.
func (s *Server) deliver(caller *call.Caller, revision string, r pipeline.Response) pipeline.Response {
	if r.Head.File == nil {
		return r
	}
	file := new(*r.Head.File)
	r.Head.File = file
	if folder := s.pipeline.Folder(); folder != nil {
		var err error
		if file.Path, err = folder.Save(file.Name, file.Content); err != nil {
			s.pipeline.Log().Error("a download was not saved", "error", err)
			file.Note = "The file could not be saved in the server's folder. "
		}
	}
	// Long text has been cut, and can be read in parts as well.
	size, isBytes := file.Size, r.MediaType != result.Text && r.MediaType != result.JSON
	if isBytes {
		size = base64.StdEncoding.EncodedLen(size)
	}
	if !s.hasLinks() || size <= s.pipeline.MaxResultBytes() {
		return r
	}
	file.URI = s.shelf.Put(ownerOf(caller), file.MediaType, file.Content)
	file.Note += fmt.Sprintf("The whole file is too large for a result. resources/read returns it from the uri, for at most %.0f minutes.", files.Life.Minutes())
	r.Link = revision >= linkRevision
	if isBytes {
		r.MediaType, r.Body = result.JSON, result.Of(file).Body
	}
	return r
}

// appendLink appends a content block, without its closing brace.
func appendLink(b []byte, file *result.File) []byte {
	b = value.AppendString(append(b, `{"type":"resource_link","uri":`...), file.URI)
	b = value.AppendString(append(b, `,"name":`...), cmp.Or(file.Name, "download"))
	b = value.AppendString(append(b, `,"mimeType":`...), file.MediaType)
	return fmt.Appendf(b, `,"size":%d`, file.Size)
}

func (s *Server) readResource(ctx context.Context, req *sdk.ReadResourceRequest) (*sdk.ReadResourceResult, error) {
	file := s.shelf.Get(ownerOf(callerOf(ctx)), req.Params.URI)
	if file == nil {
		return nil, sdk.ResourceNotFoundError(req.Params.URI)
	}
	// The SDK encodes the answer more than once.
	if err := memory.Take(ctx, 2*len(file.Content)); err != nil {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: err.Error()}
	}
	return &sdk.ReadResourceResult{Contents: []*sdk.ResourceContents{{URI: file.URI, MIMEType: file.MediaType, Blob: file.Content}}}, nil
}

// addResources serves the links. They are never listed, since each is one caller's.
func (s *Server) addResources(server *sdk.Server) {
	server.AddResourceTemplate(&sdk.ResourceTemplate{
		Name: "download", URITemplate: files.Scheme + "{id}",
		Description: "A file that was too large for a tool's result. If it is gone, call the tool again.",
	}, s.readResource)
}

// instructions tell the model of the operator's folder, which no schema knows of.
func (s *Server) instructions() string {
	text, folder := s.pipeline.Catalog().Instructions, s.pipeline.Folder()
	if folder == nil {
		return text
	}
	return fmt.Sprintf("%s\n\nDownloads are saved in the folder %s. To upload a file from there, pass %sPATH in place of its base64 content, with PATH relative to that folder.",
		text, folder.Root.Name(), files.PathPrefix)
}
