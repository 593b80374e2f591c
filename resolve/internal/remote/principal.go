package remote

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/colinmarc/hdfs/v2"
	"google.golang.org/protobuf/encoding/protowire"
)

const principalKey = "dfs.namenode.kerberos.principal"

// A principal is the Kerberos name of a NameNode, without its realm.
type principal struct{ service, host string }

func (p principal) String() string { return p.service + "/" + p.host }

// usePrincipals works as Hadoop's client does: it asks each NameNode for its principal, and checks that
// against the settings. The library takes a principal's host from the address, so each NameNode
// gets an alias with that host, which dialNameNode maps back to the real address.
func (c *cluster) usePrincipals(options *hdfs.ClientOptions, realm string) error {
	principals := make([]principal, len(c.nameNodes))
	errs := make([]error, len(c.nameNodes))
	var asking sync.WaitGroup
	for i, address := range c.nameNodes {
		asking.Go(func() { principals[i], errs[i] = c.askPrincipal(address, realm) })
	}
	asking.Wait()
	options.Addresses = nil
	c.aliases = map[string]string{}
	for i, p := range principals {
		if errs[i] == nil {
			alias := net.JoinHostPort(p.host, strconv.Itoa(i))
			c.aliases[alias] = c.nameNodes[i]
			options.Addresses = append(options.Addresses, alias)
			options.KerberosServicePrincipleName = p.service + "/_HOST"
		}
	}
	if len(options.Addresses) == 0 {
		return errs[len(errs)-1]
	}
	return nil
}

func (c *cluster) askPrincipal(address, realm string) (principal, error) {
	conn, err := c.dial(c.ctx, "tcp", address)
	if err != nil {
		return principal{}, err
	}
	defer conn.Close()
	if err := conn.SetDeadline(time.Now().Add(c.options.Timeout / 3)); err != nil {
		return principal{}, err
	}
	offer, err := negotiate(nameNodeConn{conn})
	if err != nil {
		return principal{}, err
	}
	p, err := parseOffer(offer)
	if err != nil {
		return p, err
	}
	return p, c.checkPrincipal(p, realm, address, conn.RemoteAddr())
}

// checkPrincipal keeps a server from getting a ticket that is meant for another service.
func (c *cluster) checkPrincipal(p principal, realm, address string, peer net.Addr) error {
	if pattern := c.options.get(principalKey + ".pattern"); pattern != "" {
		// Hadoop's * matches a slash too.
		flat := strings.NewReplacer("/", " ").Replace
		if !doublestar.MatchUnvalidated(flat(pattern), flat(p.String()+"@"+realm)) {
			return fmt.Errorf("the NameNode's principal is %s@%s, which does not match %s.pattern", p, realm, principalKey)
		}
		return nil
	}
	expected, _, _ := strings.Cut(c.options.get(principalKey), "@")
	if expected == "" {
		return fmt.Errorf("neither %s nor %[1]s.pattern is set", principalKey)
	}
	if expected == p.String() || expected == p.service+"/_HOST" && c.isNameOf(p.host, address, peer) {
		return nil
	}
	return fmt.Errorf("the principal of the NameNode at %s is %s, and %s is %s", address, p, principalKey, expected)
}

// isNameOf reports whether a host name is that of the server which answered at an address.
func (c *cluster) isNameOf(name, address string, peer net.Addr) bool {
	if written, _, _ := net.SplitHostPort(address); strings.EqualFold(name, written) {
		return true
	}
	ip, _, _ := net.SplitHostPort(peer.String())
	names, _ := net.DefaultResolver.LookupAddr(c.ctx, ip) // with no answer, the name is not confirmed
	return slices.ContainsFunc(names, func(found string) bool { return strings.EqualFold(strings.TrimSuffix(found, "."), name) })
}

// negotiation opens a connection with SASL, and asks which ways to log in the server offers.
const negotiation = "hrpc\x09\x00\xdf" + // version 9, with SASL
	"\x00\x00\x00\x0c" + // the packet's length
	"\x08\x08\x02\x10\x00\x18\x41\x22\x00" + // RpcRequestHeaderProto: protocol buffers, call -33, no client ID
	"\x02\x10\x01" // RpcSaslProto: NEGOTIATE

// maxOffer is a hundred times the size of a real answer.
const maxOffer = 32 << 10

var errNoOffer = errors.New("the NameNode does not offer Kerberos, though hadoop.security.authentication asks for it")

func negotiate(conn io.ReadWriter) ([]byte, error) {
	if _, err := io.WriteString(conn, negotiation); err != nil {
		return nil, err
	}
	var length uint32
	if err := binary.Read(conn, binary.BigEndian, &length); err != nil {
		return nil, err
	}
	if length > maxOffer {
		return nil, errors.New("the answer was not that of an HDFS")
	}
	offer := make([]byte, length)
	_, err := io.ReadFull(conn, offer)
	return offer, err
}

// parseOffer finds the Kerberos entry in a packet of a header and an RpcSaslProto.
func parseOffer(packet []byte) (principal, error) {
	const auths, method, protocol, serverID = 4, 1, 3, 4
	_, header := protowire.ConsumeBytes(packet)
	body, _ := protowire.ConsumeBytes(packet[max(header, 0):])
	for _, auth := range textFields(body)[auths] {
		if fields := textFields([]byte(auth)); slices.Contains(fields[method], "KERBEROS") {
			return principal{service: cmp.Or(fields[protocol]...), host: cmp.Or(fields[serverID]...)}, nil
		}
	}
	return principal{}, errNoOffer
}

// textFields gives the strings and nested messages of a protocol buffer, up to any damage.
func textFields(message []byte) map[protowire.Number][]string {
	fields := map[protowire.Number][]string{}
	for {
		number, kind, length := protowire.ConsumeField(message)
		if length < 0 {
			return fields
		}
		if kind == protowire.BytesType {
			_, _, tag := protowire.ConsumeTag(message)
			value, _ := protowire.ConsumeString(message[tag:])
			fields[number] = append(fields[number], value)
		}
		message = message[length:]
	}
}
