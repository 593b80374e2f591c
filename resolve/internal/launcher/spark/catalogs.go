package spark

import (
	"cmp"
	"strings"

	"jarscan/resolve/internal/failurekind"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/spark/connector"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

const (
	catalogPrefix = "spark.sql.catalog."
	// sessionCatalog is the name of Spark's own catalog, which a setting may replace.
	sessionCatalog = "spark_catalog"
)

func isCatalog(key string) bool {
	name, found := strings.CutPrefix(key, catalogPrefix)
	return found && !strings.Contains(name, ".")
}

// currentCatalog holds the tables whose names give no catalog.
func (s *session) currentCatalog() string {
	return cmp.Or(s.selectedCatalog, s.setting("spark.sql.defaultCatalog"), sessionCatalog)
}

func (s *session) selectCatalog(c *call, name string) {
	if s.selectedCatalog = name; !c.IsExpected() {
		s.selectedCatalog = unresolved
	}
}

// splitCatalog tells which catalog a name is in.
func (s *session) splitCatalog(use tableUse) (catalog string, rest []string) {
	switch {
	case len(use.name) == 0:
	case !texts.IsKnown(use.name[0]):
		return unresolved, use.name
	case len(use.name) == 1 && !use.isOfNamespace():
	case strings.EqualFold(use.name[0], sessionCatalog):
		return sessionCatalog, use.name[1:]
	case s.setting(catalogPrefix+use.name[0]) != "":
		return use.name[0], use.name[1:]
	}
	return s.currentCatalog(), use.name
}

// Catalog makes a catalog at its first use, as Spark's CatalogManager does.
func (s *session) Catalog(c *call, name string) value {
	key := catalogPrefix + name
	if s.setting(key) == "" || !isSpark3OrLater(c) {
		return interp.Null
	}
	return s.once(c, key, func() value {
		catalog := interp.NonNull
		c.EnterPlugin("makes Spark load the catalog "+name, func() {
			if class := s.loadSetting(c, key, s.setting(key)); class != nil && !c.IsOpaque(class) {
				catalog = construct(c, class)
				connector.Use{Spark: s, Name: name, Options: s.settingsUnder(key + ".")}.StartCatalog(c, catalog)
			}
		})
		return catalog
	})
}

// failForCatalog refuses a name of three parts whose first is no catalog.
func (s *session) failForCatalog(c *call, name string) {
	if isSpark3OrLater(c) && !s.settingsUnder(catalogPrefix).IsOpen() && s.setting(extensionsKey) == "" {
		c.Step("names a table in the catalog "+name, func() {
			c.Fail(&link.Failure{
				Kind: failurekind.MissingCatalog, Throws: analysisException, Subject: name,
				Detail: catalogPrefix + name + " is not set, and spark_catalog has no names of three parts",
			})
		})
	}
}
