package remote

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"time"

	"github.com/colinmarc/hdfs/v2"
)

var errNoDataNode = errors.New("no DataNode answers")

const (
	protectionKey = "dfs.data.transfer.protection"
	encryptionKey = "dfs.encrypt.data.transfer"
)

// weakestProtection is the weakest level that the settings allow. The library takes one level, and
// accepts that or any stronger one.
func (o Options) weakestProtection() string {
	allowed := strings.ToLower(o.get(protectionKey))
	for _, level := range []string{hdfs.DataTransferProtectionAuthentication, hdfs.DataTransferProtectionIntegrity, hdfs.DataTransferProtectionPrivacy} {
		if strings.Contains(allowed, level) {
			return level
		}
	}
	return ""
}

// dataNodeConn makes the library move on to another replica when one hangs up or stalls. Otherwise
// the library takes a hang-up for the end of a block and asks the same node again, without end.
type dataNodeConn struct {
	net.Conn
	buffered    *bufio.Reader
	readTimeout time.Duration
}

func (c *cluster) dialDataNode(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := c.dial(ctx, network, address)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errNoDataNode, err)
	}
	return &dataNodeConn{conn, bufio.NewReaderSize(conn, 64<<10), c.options.Timeout / 2}, nil
}

func (d *dataNodeConn) Write(p []byte) (int, error) {
	n, err := d.Conn.Write(p)
	if err != nil {
		return n, errNoDataNode
	}
	return n, nil
}

func (d *dataNodeConn) Read(p []byte) (int, error) {
	if d.buffered.Buffered() == 0 {
		if err := d.SetReadDeadline(time.Now().Add(d.readTimeout)); err != nil {
			return 0, err
		}
	}
	n, err := d.buffered.Read(p)
	if err != nil {
		return n, errNoDataNode
	}
	return n, nil
}

// readPart reads a range of a file, and marks the cluster as failed if no replica can be reached.
func (c *cluster) readPart(file *hdfs.FileReader, offset, length int64) ([]byte, error) {
	if _, err := file.Seek(offset, io.SeekStart); err != nil {
		return nil, err
	}
	data := make([]byte, length)
	_, err := io.ReadFull(checkedReader{file}, data)
	if errors.Is(err, errNoDataNode) {
		c.fail(err)
	}
	if err != nil && strings.Contains(err.Error(), "invalid qop") { // the library has no value for this error
		err = fmt.Errorf("jarscan can use only the first protection that a DataNode offers, and that is weaker than %s allows", protectionKey)
	}
	return data, err
}

// checkedReader reads less than one checksum's worth at a time. Only then does the library hold
// back the bytes of a corrupt replica, which would otherwise look like a damaged jar.
type checkedReader struct{ file *hdfs.FileReader }

func (r checkedReader) Read(p []byte) (int, error) {
	const bytesPerChecksum = 512
	return r.file.Read(p[:min(len(p), bytesPerChecksum-1)])
}
