package connector

import "jarscan/resolve/internal/interp"

const tableCatalog = catalog + "TableCatalog"

// StartCatalog gives a new catalog its name and options. One that replaces spark_catalog gets Spark's own too.
func (u Use) StartCatalog(c *call, plugin value) {
	u.Call(c, plugin, catalog+"CatalogPlugin", "initialize", c.String(u.Name))
	u.Call(c, plugin, catalog+"CatalogExtension", "setDelegateCatalog")
}

// LoadTable asks a catalog for the table.
func (u Use) LoadTable(c *call, in value) interp.Value {
	return u.Call(c, in, tableCatalog, "loadTable")
}

// CreateTable makes the table, whose properties are the options. With fills set, a query is written to it.
func (u Use) CreateTable(c *call, in value, fills bool) {
	const staging = catalog + "StagingTableCatalog"
	if !fills || !is(in, staging) {
		if table := u.Call(c, in, tableCatalog, "createTable"); fills {
			u.writeTo(c, table)
		}
		return
	}
	table := u.Call(c, in, staging, "stageCreate")
	u.writeTo(c, table)
	u.Call(c, table, catalog+"StagedTable", "commitStagedChanges")
}

// FindNamespace asks a catalog whether it has the namespace that Table names.
func (u Use) FindNamespace(c *call, in value) {
	if in != interp.Null {
		u.Call(c, in, catalog+"SupportsNamespaces", "loadNamespaceMetadata")
	}
}
