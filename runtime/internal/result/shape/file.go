package shape

import (
	"crypto/sha256"
	"fmt"
	"net/http"

	"github.com/mcpgen/mcpgen/internal/mark"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
	"github.com/mcpgen/mcpgen/runtime/internal/upstream"
)

// download returns a file with only the known secrets masked. A contract or a hook needs data, so its tool has no files.
func download(c Call, reply *upstream.Reply) (file result.Result, ok bool) {
	tool := c.Tool
	if tool.Run != nil || tool.Output != nil || tool.After != nil || reply.Err != nil || reply.Accepted || tool.Request.Method == http.MethodHead {
		return file, false
	}
	promised := tool.Request.Accept
	if tool.Request.File {
		promised = "application/octet-stream"
	}
	file, ok = reply.Download(promised)
	// A credential is shown only where a rule reveals it, even if it comes as an attachment.
	if !ok || file.MediaType == result.Text && tool.Safety.Has(catalog.RiskCredential) {
		return file, false
	}
	about := file.Head.File
	content, masked := c.Redactor.Known(file.Body)
	if masked {
		about.Masked = "The file held a secret of this server, which is replaced by " + mark.Hidden + ". All other bytes are the API's."
	}
	about.Name = string(c.Redactor.Text([]byte(about.Name)))
	about.Content, about.Size, about.SHA256 = content, len(content), fmt.Sprintf("%x", sha256.Sum256(content))
	file.Body, file.Head = content, head(tool.Tool, reply, c.Redactor)
	file.Head.File = about
	return file, true
}
