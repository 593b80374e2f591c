package hadoop

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/link"
)

// standingFor gives the files behind a cache entry, which the driver may have listed or uploaded.
func (c *cache) standingFor(uri job.Text, origin link.Origin, locate locator) []item {
	pattern, isListed := uri.Pattern()
	if !isListed {
		return []item{c.original(c.newItem(uri, origin, locate))}
	}
	return c.matching(pattern, origin, locate)
}

// matching gives the files that a glob matches, or an item with no name for a folder that cannot be listed.
func (c *cache) matching(pattern string, origin link.Origin, locate locator) []item {
	files, err := locate(pattern, c.defaultFS()).Glob()
	var items []item
	for _, file := range files {
		items = append(items, item{written: job.Text(file.String()), file: file, name: file.Base(), origin: origin})
	}
	if err == nil && len(items) > 0 {
		return items
	}
	// The folder is then judged in their place: it may be absent, out of reach or made by the driver.
	folder := c.newItem(job.Text(pattern[:max(strings.LastIndexByte(pattern, '/'), 0)]), origin, locate)
	if _, statErr := folder.file.Stat(); err == nil && statErr == nil {
		return nil
	}
	folder.name = ""
	return []item{folder}
}

// original puts the local file in the place of an item that the driver uploads.
func (c *cache) original(it item) item {
	for _, effect := range c.jvm.Effects {
		name := job.Text(path.Base(string(effect.From)))
		isCopy := it.written == effect.Path+"/"+name || it.written == effect.Path
		if isCopy && effect.From != "" && effect.From.Known() {
			local := c.newItem(effect.From, it.origin, c.Files.LocateLocal)
			if info, err := local.file.Stat(); err == nil && !info.IsDir() {
				local.name = cmp.Or(it.name, local.name)
				return local
			}
		}
	}
	return it
}

// isMadeEarlier reports whether the driver, or one of its earlier jobs, may create a file that is not there yet.
func (c *cache) isMadeEarlier(it item) bool {
	at := slices.Index(c.jvm.Jobs, c.job)
	if at < 0 {
		return false
	}
	var made []job.Text
	for _, effect := range c.jvm.Effects {
		if effect.Action == job.Writes && effect.After <= at {
			made = append(made, effect.Path)
		}
	}
	for _, earlier := range c.jvm.Jobs[:at] {
		made = append(made, earlier.List(job.OutputDir)...)
	}
	covered := slices.ContainsFunc(made, func(path job.Text) bool {
		return !path.Known() || strings.HasPrefix(it.file.Path(), c.Files.Locate(string(path), c.defaultFS()).Path())
	})
	if !covered {
		return false
	}
	_, err := it.file.Stat()
	return err != nil
}
