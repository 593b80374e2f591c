package remote

import (
	"cmp"
	"context"
	"errors"
	"net"
	"strings"
)

var errHungUp = errors.New("the NameNode hung up")

// hungUp matches the message, since the library quotes some errors without wrapping them.
func hungUp(err error) bool { return err != nil && strings.Contains(err.Error(), errHungUp.Error()) }

// nameNodeConn reports any lost connection as errHungUp. The system's error would differ from run to
// run, in its wording and in the local port that it quotes.
type nameNodeConn struct{ net.Conn }

func (c *cluster) dialNameNode(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := c.dial(ctx, network, cmp.Or(c.aliases[address], address))
	if err != nil {
		return nil, err
	}
	return nameNodeConn{conn}, nil
}

func (c nameNodeConn) Read(p []byte) (int, error)  { return asHangUp(c.Conn.Read(p)) }
func (c nameNodeConn) Write(p []byte) (int, error) { return asHangUp(c.Conn.Write(p)) }

func asHangUp(n int, err error) (int, error) {
	if err != nil {
		return n, errHungUp
	}
	return n, nil
}
