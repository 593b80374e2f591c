package snapshot

import (
	"bytes"
	"fmt"

	"jarscan/jarscan"
)

// These bound what a file can make a reader allocate.
const (
	maxFileSize     = 4 << 30
	maxBlocks       = 1 << 22
	maxBlockSize    = 128 << 20
	maxBlobsInBlock = 1 << 18
	// All the blocks that are read may inflate to maxBlockSize, and this many times the file's size.
	maxInflation = 50

	// Of one snapshot, in all of its jars.
	maxFolders = 1 << 20
	maxFiles   = 1 << 23

	maxJSONSize    = 16 << 20
	maxJSONObjects = 1 << 18

	// maxKeptSize bounds the files that are written, since several are in memory at once.
	maxKeptSize = 16 << 20
)

func tooLarge(what string, limit int64) error {
	return fmt.Errorf("%w: the limit for %s is %d", jarscan.ErrTooLarge, what, limit)
}

func checkJSON(data []byte) error {
	switch {
	case len(data) > maxJSONSize:
		return tooLarge("the bytes of a snapshot's class paths and settings", maxJSONSize)
	case bytes.Count(data, []byte("{")) > maxJSONObjects:
		return tooLarge("a snapshot's class-path entries and settings", maxJSONObjects)
	}
	return nil
}

// A fileCount counts what one snapshot lists.
type fileCount struct{ folders, files int }

func (c *fileCount) add(folders, files int) error {
	c.folders += folders
	c.files += files
	switch {
	case c.folders > maxFolders:
		return tooLarge("a snapshot's folders", maxFolders)
	case c.files > maxFiles:
		return tooLarge("a snapshot's files", maxFiles)
	}
	return nil
}
