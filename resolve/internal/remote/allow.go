package remote

import (
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
)

const haNameNodes = "dfs.ha.namenodes."

// cluster returns the HDFS that holds an address, if it may be contacted.
func (f *Files) cluster(a address) (*cluster, error) {
	switch {
	case a.scheme != hdfsScheme:
		return nil, fmt.Errorf("jarscan does not read %s: file systems", a.scheme)
	case f.options.Offline:
		return nil, errors.New("--offline is set")
	case a.host == "":
		return nil, errors.New("fs.defaultFS does not name an HDFS")
	case !slices.ContainsFunc(f.options.namedFileSystems(), a.sameFileSystem):
		return nil, fmt.Errorf("%s was not contacted, since neither the command line nor the Hadoop configuration names it", a.host)
	}
	if service, port, _ := strings.Cut(a.host, ":"); port != "" && port != hdfsPort && f.options.get(haNameNodes+service) != "" {
		return nil, fmt.Errorf("%s is a name service, for which Hadoop takes no port but %s", service, hdfsPort)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	key := canonicalHost(a.host)
	if f.clusters[key] == nil {
		f.clusters[key] = newCluster(f.options, f.options.nameNodes(a.host), f.user())
		f.opened = append(f.opened, f.clusters[key])
	}
	return f.clusters[key], nil
}

// namedFileSystems lists the file systems that the command line or the configuration names.
func (o Options) namedFileSystems() []address {
	named := []address{parseFileSystem(o.defaultFS())}
	for _, service := range o.list("dfs.nameservices") {
		for _, host := range append(o.nameNodes(service), service) {
			named = append(named, address{scheme: hdfsScheme, host: host})
		}
	}
	if o.usesMountTable() {
		for _, target := range o.withPrefix(mountTables) {
			named = append(named, parseAddress(target))
		}
	}
	for _, text := range o.Named {
		for _, word := range strings.FieldsFunc(text, func(r rune) bool { return r == '=' || isListSeparator(r) }) {
			named = append(named, parseAddress(word))
		}
	}
	return named
}

// nameNodes returns the addresses behind a host: a name service's NameNodes, or the host itself.
func (o Options) nameNodes(host string) []string {
	const rpcAddress = "dfs.namenode.rpc-address."
	var nodes []string
	service := strings.TrimSuffix(host, ":"+hdfsPort)
	for _, id := range o.list(haNameNodes + service) {
		nodes = append(nodes, o.list(rpcAddress+service+"."+id)...)
	}
	if len(nodes) == 0 {
		nodes = o.list(rpcAddress + service)
	}
	if len(nodes) == 0 {
		nodes = []string{host}
	}
	for i, node := range nodes {
		if _, _, err := net.SplitHostPort(node); err != nil {
			nodes[i] = node + ":" + hdfsPort
		}
	}
	return nodes
}
