package jarscan

import (
	"archive/zip"
	"encoding/binary"
	"io"
	"math"
	"unsafe"
)

// plainDirectory is the directory of a jar as build tools write it, kept as its own bytes and the
// offset of each record. archive/zip makes several objects for each entry, which for a cluster's
// jars takes longer than all the rest of a search.
type plainDirectory struct {
	records []byte
	starts  []uint32
}

// The zip records: their signatures, fixed sizes, and the offsets of their fields (APPNOTE 4.3).
const (
	endSignature, endSize                   = "PK\x05\x06", 22
	endDirectorySize, endDirectoryStart     = 12, 16
	locatorSignature, locatorSize           = "PK\x06\x07", 20
	end64Signature, end64Size               = "PK\x06\x06", 56
	end64DirectorySize, end64DirectoryStart = 40, 48

	recordSignature, recordSize                = "PK\x01\x02", 46
	recordFlags, recordMethod, recordCRC       = 8, 10, 16
	recordPacked, recordUnpacked, recordOffset = 20, 24, 42
	recordName, recordExtra, recordComment     = 28, 30, 32 // their lengths

	localSignature, localSize = "PK\x03\x04", 30
	localName, localExtra     = 26, 28 // their lengths
)

func u16(record []byte, field int) int    { return int(binary.LittleEndian.Uint16(record[field:])) }
func u32(record []byte, field int) uint32 { return binary.LittleEndian.Uint32(record[field:]) }
func i64(record []byte, field int) int64  { return int64(binary.LittleEndian.Uint64(record[field:])) }

func isSigned(record []byte, signature string) bool { return string(record[:4]) == signature }

// readPlainDirectory gives up on anything that is not plain.
func readPlainDirectory(content io.ReaderAt, start, length int64) (d *plainDirectory, ok bool) {
	const usualRecordSize = 100
	d = &plainDirectory{records: make([]byte, length), starts: make([]uint32, 0, length/usualRecordSize)}
	if _, err := content.ReadAt(d.records, start); err != nil {
		return nil, false
	}
	at := 0
	for at+recordSize <= len(d.records) && isPlainRecord(d.records[at:]) {
		record := d.records[at:]
		nameEnd := recordSize + u16(record, recordName)
		if nameEnd <= len(record) && record[nameEnd-1] != '/' {
			d.starts = append(d.starts, uint32(at))
		}
		at += nameEnd + u16(record, recordExtra) + u16(record, recordComment)
	}
	return d, at == len(d.records)
}

// locatePlainDirectory expects the file to end with the directory and the records that point to it.
func locatePlainDirectory(content io.ReaderAt, size int64) (start, length int64, ok bool) {
	tail := make([]byte, end64Size+locatorSize+endSize)
	if size < int64(len(tail)) {
		return 0, 0, false
	}
	_, err := io.ReadFull(io.NewSectionReader(content, size-int64(len(tail)), int64(len(tail))), tail)
	end := tail[end64Size+locatorSize:]
	start, length = int64(u32(end, endDirectoryStart)), int64(u32(end, endDirectorySize))
	stop := size - endSize
	if isSigned(tail, end64Signature) && isSigned(tail[end64Size:], locatorSignature) { // over 65,535 entries
		start = i64(tail, end64DirectoryStart)
		length = i64(tail, end64DirectorySize)
		stop = size - int64(len(tail))
	}
	return start, length, err == nil && isSigned(end, endSignature) && length >= 0 && length <= stop && start == stop-length
}

func isPlainRecord(record []byte) bool {
	method := uint16(u16(record, recordMethod))
	return isSigned(record, recordSignature) && u16(record, recordFlags)&encryptedFlag == 0 &&
		(method == zip.Deflate || method == zip.Store) && u16(record, recordName) > 0 &&
		max(u32(record, recordPacked), u32(record, recordUnpacked), u32(record, recordOffset)) != math.MaxUint32
}

func (d *plainDirectory) Len() int { return len(d.starts) }

func (d *plainDirectory) Name(i int) string {
	record := d.records[d.starts[i]:]
	return unsafe.String(&record[recordSize], u16(record, recordName)) // the records never change
}

func (d *plainDirectory) entry(i int) entry {
	record := d.records[d.starts[i]:]
	return entry{
		stored: uint16(u16(record, recordMethod)) == zip.Store, crc: u32(record, recordCRC),
		packed: uint64(u32(record, recordPacked)), size: uint64(u32(record, recordUnpacked)),
	}
}

func (d *plainDirectory) extra(i int) []byte {
	record := d.records[d.starts[i]:]
	return record[recordSize+u16(record, recordName):][:u16(record, recordExtra)]
}

func (d *plainDirectory) dataOffset(i int, content io.ReaderAt) (int64, error) {
	offset := int64(u32(d.records[d.starts[i]:], recordOffset))
	local := make([]byte, localSize)
	if _, err := content.ReadAt(local, offset); err != nil {
		return 0, err
	}
	if !isSigned(local, localSignature) {
		return 0, zip.ErrFormat
	}
	return offset + int64(localSize+u16(local, localName)+u16(local, localExtra)), nil
}
