// Package rdb reads and writes the payloads of DUMP and RESTORE, which hold one
// value in the format of Redis's snapshots.
//
//	+------+------+-------------+--------+
//	| type | body | RDB version | CRC-64 |
//	+------+------+-------------+--------+
//	   u8               u16        u64
//
// The type byte names a type and an encoding. A packed value's body is its own
// bytes, so a payload shows how a server really stores a key.
//
// [Dump] writes a payload. [Decode] checks one, and its result can be restored
// under any version's storage. [Inspect] turns one into layouts.
package rdb

import (
	"encoding/binary"
	"errors"
	"hash/crc64"
	"sync"

	"prevlen/engine/encoding"
	"prevlen/engine/keyspace"
	"prevlen/engine/layout"
)

// The type bytes, and the body that follows each.
const (
	typeString        = 0  // a string
	typeList          = 1  // a count, then strings
	typeSet           = 2  // the same
	typeZSetText      = 3  // a count, then each member and its score as text
	typeHash          = 4  // a count, then each field and its value
	typeZSet          = 5  // a count, then each member and its score as a float64
	typeListZiplist   = 10 // a string that holds the block
	typeSetIntset     = 11 // the same
	typeZSetZiplist   = 12
	typeHashZiplist   = 13
	typeListZiplists  = 14 // a count, then a string for each node
	typeHashListpack  = 16
	typeZSetListpack  = 17
	typeListListpacks = 18 // a count, then nodePlain or nodePacked and a string for each node
	typeSetListpack   = 20
)

// formats tells what each type byte holds.
var formats = [...]struct {
	kind     keyspace.Kind
	encoding layout.Encoding
}{
	typeString:        {keyspace.String, layout.Raw},
	typeList:          {keyspace.List, layout.Linkedlist},
	typeListZiplist:   {keyspace.List, layout.Ziplist},
	typeListZiplists:  {keyspace.List, layout.Quicklist},
	typeListListpacks: {keyspace.List, layout.Quicklist},
	typeHash:          {keyspace.Hash, layout.Hashtable},
	typeHashZiplist:   {keyspace.Hash, layout.Ziplist},
	typeHashListpack:  {keyspace.Hash, layout.Listpack},
	typeSet:           {keyspace.Set, layout.Hashtable},
	typeSetIntset:     {keyspace.Set, layout.Intset},
	typeSetListpack:   {keyspace.Set, layout.Listpack},
	typeZSetText:      {keyspace.ZSet, layout.Skiplist},
	typeZSet:          {keyspace.ZSet, layout.Skiplist},
	typeZSetZiplist:   {keyspace.ZSet, layout.Ziplist},
	typeZSetListpack:  {keyspace.ZSet, layout.Listpack},
}

const (
	nodePlain  = 1
	nodePacked = 2
)

// A length or a string starts with one of these. The first two carry six bits of the length.
const (
	length6   = 0x00
	length14  = 0x40
	length32  = 0x80
	length64  = 0x81
	asInt8    = 0xC0
	asInt16   = 0xC1
	asInt32   = 0xC2
	asLZF     = 0xC3
	lengthTag = 0xC0 // masks the bits that tell them apart
)

// In typeZSetText these stand in for the length of a score.
const (
	scoreInfinity      = 254
	scoreMinusInfinity = 255
)

// The RDB versions of the servers.
const (
	rdb30     = 6
	rdb62     = 9
	rdb70     = 10
	rdb8      = 14
	rdbValkey = 80
)

const footerSize = 2 + 8

// The errors of Decode.
var (
	ErrFooter      = errors.New("rdb: the version or the checksum is wrong")
	ErrFormat      = errors.New("rdb: the body is malformed")
	ErrTooLarge    = errors.New("rdb: the value is too large")
	ErrOtherType   = errors.New("rdb: the value is a stream or a module's")
	ErrFieldExpiry = errors.New("rdb: the hash has fields that expire")
)

// unknownType is the error for a type byte that formats lacks.
func unknownType(typeByte byte) error {
	switch typeByte {
	case 6, 7, 15, 19, 21, 26, 27:
		return ErrOtherType
	case 22, 23, 24, 25:
		return ErrFieldExpiry
	}
	return ErrFormat
}

func rdbVersion(version encoding.Version) uint16 {
	return [...]uint16{encoding.Redis30: rdb30, encoding.Redis62: rdb62, encoding.Redis8: rdb8}[version]
}

var jones = sync.OnceValue(func() *crc64.Table { return crc64.MakeTable(0x95AC9329AC4BC9B5) })

// checksum undoes the two inversions of Go's CRC, which Redis's lacks.
func checksum(b []byte) uint64 { return ^crc64.Update(^uint64(0), jones(), b) }

func appendFooter(body []byte, rdbVersion uint16) []byte {
	body = binary.LittleEndian.AppendUint16(body, rdbVersion)
	return binary.LittleEndian.AppendUint64(body, checksum(body))
}

// cutFooter checks a payload's checksum. As in Redis 8, zero stands for none.
func cutFooter(payload []byte) (body []byte, rdbVersion uint16, err error) {
	end := len(payload) - footerSize
	if end < 0 {
		return nil, 0, ErrFooter
	}
	sum := binary.LittleEndian.Uint64(payload[end+2:])
	if sum != 0 && sum != checksum(payload[:end+2]) {
		return nil, 0, ErrFooter
	}
	return payload[:end], binary.LittleEndian.Uint16(payload[end:]), nil
}
