package jarscan

import (
	"archive/zip"
	"errors"
)

// Headers lists a jar's entries as its directory records them, folders included. It reads the
// directory anew, and gives nil for a source that is no jar. An error is an [*InputError].
func (s *Source) Headers() ([]zip.FileHeader, error) {
	a := archiveOf(s.files)
	if a == nil {
		return nil, nil
	}
	reader, err := zip.NewReader(a.content, a.size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // names are never used as paths
		return nil, inputError(s.Path, a.blame(err))
	}
	headers := make([]zip.FileHeader, len(reader.File))
	for i, file := range reader.File {
		headers[i] = file.FileHeader
	}
	return headers, nil
}
