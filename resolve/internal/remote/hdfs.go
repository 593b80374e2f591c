package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"sync"
	"time"

	"github.com/colinmarc/hdfs/v2"
	"github.com/colinmarc/hdfs/v2/hadoopconf"
)

// A cluster is the connection to one HDFS. Once it has failed to connect, hung up or timed out, it
// stays failed, so that a launch with many jars waits only once.
type cluster struct {
	options   Options
	nameNodes []string
	user      string
	// aliases maps each address that the library is given to the real one; see usePrincipals.
	aliases map[string]string

	// ctx ends, with the cause, when fail is called.
	ctx  context.Context
	fail context.CancelCauseFunc

	mu     sync.Mutex // the client serves one request at a time
	client *hdfs.Client
}

func newCluster(options Options, nameNodes []string, user string) *cluster {
	ctx, fail := context.WithCancelCause(options.Context)
	return &cluster{options: options, nameNodes: nameNodes, user: user, ctx: ctx, fail: fail}
}

// Close drops every connection.
func (c *cluster) Close() error {
	c.fail(errors.New("the connection was closed"))
	return nil
}

// request runs work with a time-out, since the library has none.
func request[T any](c *cluster, work func(*hdfs.Client) (T, error)) (none T, _ error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ctx.Err() != nil {
		return none, context.Cause(c.ctx)
	}
	timer := time.AfterFunc(c.options.Timeout, func() {
		c.fail(fmt.Errorf("HDFS gave no answer in %v", c.options.Timeout))
	})
	defer timer.Stop()

	var result T
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() {
			if r := recover(); r != nil { // the library trusts whatever is listening on that port
				c.fail(fmt.Errorf("the answer was not that of an HDFS: %v", r))
			}
		}()
		if err = c.connect(); err == nil {
			result, err = work(c.client)
		}
	}()
	select {
	case <-done:
	case <-c.ctx.Done():
	}
	if c.ctx.Err() != nil {
		return none, context.Cause(c.ctx)
	}
	if hungUp(err) {
		c.fail(errHungUp)
		return none, errHungUp
	}
	return result, err
}

func (c *cluster) connect() error {
	if c.client != nil {
		return nil
	}
	options, err := c.clientOptions()
	if err == nil {
		c.client, err = hdfs.NewClient(options)
	}
	if err != nil && !hungUp(err) {
		// Only the text is kept: a missing ticket cache must not match fs.ErrNotExist, as a missing jar does.
		c.fail(errors.New(err.Error()))
	}
	if err != nil {
		return err
	}
	context.AfterFunc(c.ctx, func() { c.client.Close() })
	return nil
}

func (c *cluster) clientOptions() (options hdfs.ClientOptions, err error) {
	// Hadoop's client ignores this protection without Kerberos.
	if protection := c.options.weakestProtection(); protection != "" && c.options.usesKerberos() {
		options = hdfs.ClientOptionsFromConf(hadoopconf.HadoopConf{protectionKey: protection, encryptionKey: c.options.get(encryptionKey)})
	}
	options.Addresses = c.nameNodes
	options.User = c.user
	options.UseDatanodeHostname = c.options.Conf().Bool("dfs.client.use.datanode.hostname", false)
	options.NamenodeDialFunc = c.dialNameNode
	options.DatanodeDialFunc = c.dialDataNode
	if !c.options.usesKerberos() {
		return options, nil
	}
	if options.KerberosClient, err = c.options.kerberosClient(); err != nil {
		return options, err
	}
	realm := cmp.Or(options.KerberosClient.Config.LibDefaults.DefaultRealm, options.KerberosClient.Credentials.Realm())
	err = c.usePrincipals(&options, realm)
	return options, err
}

// dial gives up early, which leaves time to try another NameNode or replica when a host is down.
func (c *cluster) dial(_ context.Context, network, address string) (net.Conn, error) {
	dialer := net.Dialer{Timeout: c.options.Timeout / 3}
	conn, err := dialer.DialContext(c.ctx, network, address)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(c.ctx, func() { conn.Close() })
	return conn, nil
}

func (c *cluster) stat(path string) (fs.FileInfo, error) {
	return request(c, func(client *hdfs.Client) (fs.FileInfo, error) { return client.Stat(path) })
}

func (c *cluster) list(path string) ([]fs.DirEntry, error) {
	infos, err := request(c, func(client *hdfs.Client) ([]fs.FileInfo, error) { return client.ReadDir(path) })
	entries := make([]fs.DirEntry, len(infos))
	for i, info := range infos {
		entries[i] = fs.FileInfoToDirEntry(info)
	}
	return entries, err
}

func (c *cluster) open(path string) (io.ReaderAt, error) {
	file, err := request(c, func(client *hdfs.Client) (*hdfs.FileReader, error) { return client.Open(path) })
	if err != nil {
		return nil, err
	}
	// The library would return the stored bytes of these, which would look like a damaged jar.
	if status, _ := file.Stat().Sys().(*hdfs.FileStatus); status.GetFileEncryptionInfo() != nil {
		return nil, errors.New("it is in an encryption zone")
	} else if status.GetEcPolicy() != nil {
		return nil, errors.New("it is erasure-coded")
	}
	return newChunkReader(file.Stat().Size(), func(offset, length int64) ([]byte, error) {
		return request(c, func(*hdfs.Client) ([]byte, error) { return c.readPart(file, offset, length) })
	}), nil
}
