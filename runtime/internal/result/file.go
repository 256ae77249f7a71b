package result

// File describes a download. The size and digest are those of what the caller gets.
type File struct {
	Name      string `json:"name,omitzero"`
	MediaType string `json:"media_type"`
	Size      int    `json:"size"`
	SHA256    string `json:"sha256"`
	// Masked says that secrets were replaced, so that the bytes are not the API's.
	Masked string `json:"masked,omitzero"`
	// Path is the file's place in the operator's folder, URI its link, and Note what to do with either.
	Path string `json:"path,omitzero"`
	URI  string `json:"uri,omitzero"`
	Note string `json:"note,omitzero"`
	// Content stays whole when the result's body is cut.
	Content []byte `json:"-"`
}
