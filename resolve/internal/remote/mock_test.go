package remote_test

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"net"
	"slices"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"
)

// A fault is what a mock DataNode does with a read that starts at the head of the file.
type fault uint8

const (
	sound fault = iota
	hangsUp
	stalls
	corrupts
)

// mockHDFS serves one file of one block on loopback, under any name, with a replica for each fault.
// It speaks just enough of the two protocols for a read.
func mockHDFS(t *testing.T, file []byte, replicas ...fault) (uri string) {
	t.Helper()
	size := len(file)
	block := message(1, message(1, "pool", 2, 1, 3, 1, 4, size), 2, 0, 4, 0, 5, message(1, "", 2, "", 3, "", 4, ""))
	for _, f := range replicas {
		port := serve(t, func(conn net.Conn) { dataNode(conn, file, f) }).Port
		block = append(block, message(3, message(1, message(1, "127.0.0.1", 2, "", 3, "", 4, port, 5, 0, 6, 0)))...)
	}
	const isFile = 2
	answers := map[string][]byte{
		"getFileInfo":       message(1, message(1, isFile, 2, "", 3, size, 4, message(1, 0o644), 5, "", 6, "", 7, 0, 8, 0)),
		"getBlockLocations": message(1, message(1, size, 2, block, 3, 0, 5, 1)),
		"getServerDefaults": message(1, message(1, size, 2, 512, 3, 512, 4, 1, 5, 512)),
	}
	return "hdfs://" + serve(t, func(conn net.Conn) { nameNode(conn, answers) }).String()
}

func serve(t *testing.T, handle func(net.Conn)) *net.TCPAddr {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go func(conn net.Conn) {
				defer conn.Close()
				handle(conn)
			}(conn)
		}
	}()
	return listener.Addr().(*net.TCPAddr)
}

func nameNode(conn net.Conn, answers map[string][]byte) {
	in := bufio.NewReader(conn)
	_, _ = in.Discard(len("hrpc") + 3)
	for first := true; ; first = false {
		if _, err := in.Discard(4); err != nil { // the packet's length
			return
		}
		header, request := readMessage(in), readMessage(in)
		if first { // the connection's context
			continue
		}
		readMessage(in)
		id, _ := protowire.ConsumeVarint(field(header, 3))
		method, _ := protowire.ConsumeString(field(request, 1))
		packet := protowire.AppendBytes(protowire.AppendBytes(nil, message(1, int(protowire.DecodeZigZag(id)), 2, 0)), answers[method])
		_, _ = conn.Write(append(binary.BigEndian.AppendUint32(nil, uint32(len(packet))), packet...))
	}
}

func dataNode(conn net.Conn, file []byte, f fault) {
	const chunk, crc32Type = 512, 1
	in := bufio.NewReader(conn)
	_, _ = in.Discard(3) // the version and the operation
	offset, _ := protowire.ConsumeVarint(field(readMessage(in), 2))
	start := int(offset - offset%chunk)
	_, _ = conn.Write(protowire.AppendBytes(nil, message(1, 0, 4, message(1, message(1, crc32Type, 2, chunk), 2, start))))
	for data := range slices.Chunk(file[start:], chunk) {
		checksum := crc32.ChecksumIEEE(data)
		if atHead := start < 8*chunk; atHead && f == corrupts {
			data = bytes.Repeat([]byte{0xff}, len(data))
		} else if atHead && f != sound {
			if f == stalls {
				_, _ = io.Copy(io.Discard, in)
			}
			return
		}
		_, _ = conn.Write(slices.Concat(packetHeader(len(data)), binary.BigEndian.AppendUint32(nil, checksum), data))
	}
	_, _ = conn.Write(packetHeader(0))
}

// packetHeader announces some bytes of a block, or with none its end.
func packetHeader(length int) []byte {
	header := message(3, int(protowire.EncodeBool(length == 0)))
	for _, unused := range []protowire.Number{1, 2} {
		header = protowire.AppendFixed64(protowire.AppendTag(header, unused, protowire.Fixed64Type), 0)
	}
	header = protowire.AppendFixed32(protowire.AppendTag(header, 4, protowire.Fixed32Type), uint32(length))
	return append(binary.BigEndian.AppendUint16(make([]byte, 4), uint16(len(header))), header...)
}

// message encodes a protocol buffer from field numbers and values in turn.
func message(fields ...any) (encoded []byte) {
	for pair := range slices.Chunk(fields, 2) {
		number := protowire.Number(pair[0].(int))
		switch value := pair[1].(type) {
		case int:
			encoded = protowire.AppendVarint(protowire.AppendTag(encoded, number, protowire.VarintType), uint64(value))
		case string:
			encoded = protowire.AppendString(protowire.AppendTag(encoded, number, protowire.BytesType), value)
		case []byte:
			encoded = protowire.AppendBytes(protowire.AppendTag(encoded, number, protowire.BytesType), value)
		}
	}
	return encoded
}

func readMessage(in *bufio.Reader) []byte {
	length, _ := binary.ReadUvarint(in)
	encoded := make([]byte, length)
	_, _ = io.ReadFull(in, encoded)
	return encoded
}

// field gives an encoded message from the value of one of its fields on.
func field(encoded []byte, wanted protowire.Number) []byte {
	for {
		number, _, length := protowire.ConsumeField(encoded)
		if length < 0 {
			return nil
		}
		if number == wanted {
			return encoded[protowire.SizeTag(number):]
		}
		encoded = encoded[length:]
	}
}
