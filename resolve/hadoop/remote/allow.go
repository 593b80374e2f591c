package remote

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"unicode"
)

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
	f.mu.Lock()
	defer f.mu.Unlock()
	key := canonicalHost(a.host)
	if f.clusters[key] == nil {
		f.clusters[key] = newCluster(f.options, f.options.nameNodes(a.host), f.user())
		f.opened = append(f.opened, f.clusters[key])
	}
	return f.clusters[key], nil
}

// namedFileSystems lists those that the user's own words or configuration name.
func (o Options) namedFileSystems() []address {
	named := []address{parseFileSystem(cmp.Or(o.Conf("fs.defaultFS"), o.Conf("fs.default.name")))}
	for _, service := range o.list("dfs.nameservices") {
		for _, host := range append(o.nameNodes(service), service) {
			named = append(named, address{scheme: hdfsScheme, host: host})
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
	for _, id := range o.list("dfs.ha.namenodes." + host) {
		nodes = append(nodes, o.list(rpcAddress+host+"."+id)...)
	}
	if len(nodes) == 0 {
		nodes = o.list(rpcAddress + host)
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

func (o Options) list(key string) []string { return strings.FieldsFunc(o.Conf(key), isListSeparator) }

func isListSeparator(r rune) bool { return r == ',' || unicode.IsSpace(r) }
