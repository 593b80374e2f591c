package distcache

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/link"
)

// resolve gives the files behind a cache entry, which the driver may have listed or uploaded.
func (c *Cache) resolve(uri job.Text, origin link.Origin, locate locator) []Item {
	pattern, isListed := uri.Pattern()
	if !isListed {
		return []Item{c.localOriginal(c.newItem(uri, origin, locate))}
	}
	return c.glob(pattern, origin, locate)
}

// glob gives the files that a glob matches, or an item with no name for a folder that cannot be listed.
func (c *Cache) glob(pattern string, origin link.Origin, locate locator) []Item {
	files, err := locate(pattern, c.defaultFS()).Glob()
	var items []Item
	for _, file := range files {
		items = append(items, Item{Written: job.Text(file.String()), File: file, Name: file.Base(), Origin: origin})
	}
	if err == nil && len(items) > 0 {
		return items
	}
	// The folder is then judged in their place: it may be absent, out of reach or made by the driver.
	folder := c.newItem(job.Text(pattern[:max(strings.LastIndexByte(pattern, '/'), 0)]), origin, locate)
	if _, statErr := folder.File.Stat(); err == nil && statErr == nil {
		return nil
	}
	folder.Name = ""
	return []Item{folder}
}

// localOriginal puts the local file in the place of an item that the driver uploads.
func (c *Cache) localOriginal(it Item) Item {
	for _, effect := range c.Effects {
		name := job.Text(path.Base(string(effect.From)))
		isCopy := it.Written == effect.Path+"/"+name || it.Written == effect.Path
		if isCopy && effect.From != "" && effect.From.Known() {
			local := c.newItem(effect.From, it.Origin, c.Files.LocateLocal)
			if info, err := local.File.Stat(); err == nil && !info.IsDir() {
				local.Name = cmp.Or(it.Name, local.Name)
				return local
			}
		}
	}
	return it
}

// isMadeEarlier reports whether the driver, or one of its earlier jobs, may create a file that is not there yet.
func (c *Cache) isMadeEarlier(it Item) bool {
	at := slices.Index(c.Jobs, c.Job)
	if at < 0 {
		return false
	}
	var made []job.Text
	for _, effect := range c.Effects {
		if effect.Kind == job.Writes && effect.After <= at {
			made = append(made, effect.Path)
		}
	}
	for _, earlier := range c.Jobs[:at] {
		made = append(made, earlier.List(job.OutputDir)...)
	}
	covered := slices.ContainsFunc(made, func(path job.Text) bool {
		return !path.Known() || strings.HasPrefix(it.File.Path(), c.Files.Locate(string(path), c.defaultFS()).Path())
	})
	if !covered {
		return false
	}
	_, err := it.File.Stat()
	return err != nil
}
