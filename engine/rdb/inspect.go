package rdb

import (
	"errors"
	"math"
	"strconv"

	"prevlen/engine/compact"
	"prevlen/engine/encoding"
	"prevlen/engine/encoding/packed"
	"prevlen/engine/hash"
	"prevlen/engine/keyspace"
	"prevlen/engine/layout"
	"prevlen/engine/list"
	"prevlen/engine/set"
	"prevlen/engine/str"
	"prevlen/engine/zset"
	"prevlen/help/lang"
)

// SettingPatterns are the CONFIG GET patterns for Server.Settings.
var SettingPatterns = []string{"*-max-*", "list-compress-depth", "rdbcompression"}

// Server is what a server has told beside a key's payload.
type Server struct {
	Encoding string            // the key's OBJECT ENCODING; empty if it was refused
	Settings map[string]string // nil if CONFIG was refused
}

// read sets a field to a setting, if the server has it.
func (s Server) read(name string, field *int64) {
	if n, err := strconv.ParseInt(s.Settings[name], 10, 64); err == nil {
		*field = n
	}
}

// A Replica is a value rebuilt here just as a server stores it.
type Replica struct {
	value   keyspace.Value
	typ     layout.Type
	server  Server
	version encoding.Version
	unknown layout.Unknown
}

// maxInspected bounds the memory that a payload can make Inspect take.
const maxInspected = 4 << 30

// Inspect reads the payload of any version, however new, and takes the version from it.
func Inspect(payload []byte, server Server) (*Replica, error) {
	body, rdbVersion, err := cutFooter(payload)
	if err != nil {
		return nil, explain(err)
	}
	v, err := decodeBody(body, rdbVersion, maxInspected)
	if err != nil {
		return nil, explain(err)
	}
	r := &Replica{typ: layout.Type(v.Kind.String()), server: server, version: storageOf(v)}
	if server.Settings == nil && v.Kind != keyspace.String {
		r.unknown = layout.UnknownSettings
	}
	switch v.Kind {
	case keyspace.String:
		s := str.New(&r.version)
		s.Set(nil, v.Bytes)
		r.value = s
	case keyspace.List:
		r.loadList(v)
	case keyspace.Hash:
		config := hash.Defaults(r.version)
		r.loadCompact(v, hash.New(&config), &config)
	case keyspace.Set:
		config := set.Defaults(r.version)
		r.loadCompact(v, set.New(&config), &config)
	case keyspace.ZSet:
		config := zset.Defaults(r.version)
		r.loadCompact(v, zset.New(&config), &config)
	}
	return r, nil
}

func explain(err error) error {
	switch {
	case errors.Is(err, ErrOtherType):
		return lang.Errorf("only strings, lists, hashes, sets and sorted sets can be drawn")
	case errors.Is(err, ErrFieldExpiry):
		return lang.Errorf("a hash whose fields expire cannot be drawn")
	case errors.Is(err, ErrTooLarge):
		return lang.Errorf("the value would take more than %d GB of memory to draw", maxInspected>>30)
	}
	return lang.Errorf("the server's DUMP is damaged, or in a format that prevlen does not know")
}

// storageOf returns the version that stores values as the writer of a payload does.
func storageOf(v *Value) encoding.Version {
	switch {
	case v.blocks == encoding.Redis8:
		return encoding.Redis8
	case v.Encoding == layout.Quicklist:
		return encoding.Redis62
	case v.RDBVersion <= rdb30 || v.Kind == keyspace.List:
		return encoding.Redis30
	case v.RDBVersion <= rdb62 || v.Encoding == layout.Ziplist:
		return encoding.Redis62
	}
	return encoding.Redis8
}

// loadCompact restores under limits that keep the payload's encoding, and then
// puts the server's in their place.
func (r *Replica) loadCompact(v *Value, empty keyspace.Value, config *compact.Config) {
	actual, prefix := *config, v.Kind.String()+"-max-"+packed.Name(r.version)
	r.server.read(prefix+"-entries", &actual.MaxEntries)
	r.server.read(prefix+"-value", &actual.MaxValue)
	r.server.read("set-max-intset-entries", &actual.MaxIntsetEntries)

	var entries int64
	switch v.Encoding {
	case layout.Hashtable:
		r.unknown |= layout.UnknownBuckets
	case layout.Skiplist:
		r.unknown |= layout.UnknownLevels
	default:
		entries = math.MaxInt64
	}
	config.MaxEntries, config.MaxIntsetEntries = entries, entries
	_ = v.Restore(nil, empty, r.version) // only a list can fail
	r.value, *config = empty, actual
}

func (r *Replica) loadList(v *Value) {
	config := list.Defaults(r.version)
	r.server.read("list-max-ziplist-size", &config.Fill)
	r.server.read("list-max-listpack-size", &config.Fill)
	r.server.read("list-compress-depth", &config.Depth)
	if r.version == encoding.Redis30 {
		r.server.read("list-max-ziplist-entries", &config.MaxEntries)
		r.server.read("list-max-ziplist-value", &config.MaxValue)
	}

	l := list.New(&config)
	switch {
	case v.Encoding == layout.Ziplist:
		l.LoadBlock(v.Bytes)
	case v.Encoding == layout.Linkedlist:
		maxEntries := config.MaxEntries
		config.MaxEntries = 0
		l.Push(list.Tail, v.Items...)
		config.MaxEntries = maxEntries
	case r.isListpack(v):
		l.LoadBlock(v.Nodes[0].Bytes)
	default:
		r.unknown |= layout.UnknownFill
		l.LoadNodes(r.heldNodes(v.Nodes, config.Depth))
	}
	r.value = l
}

// isListpack tells a bare listpack from a quicklist of one node, which DUMP writes alike.
func (r *Replica) isListpack(v *Value) bool {
	if r.version != encoding.Redis8 || v.RDBVersion == rdb70 || len(v.Nodes) > 1 || v.Nodes[0].Plain {
		return false
	}
	if r.server.Encoding == "" {
		r.unknown |= layout.UnknownEncoding
	}
	return r.server.Encoding != string(layout.Quicklist)
}

// heldNodes returns the nodes as the server holds them. DUMP compresses those
// that are not LZF already, unless rdbcompression is off. So if it is on, only
// the depth suggests which ones were.
func (r *Replica) heldNodes(dumped []Node, depth int64) []list.Node {
	exact := r.server.Settings["rdbcompression"] == "no"
	nodes := make([]list.Node, len(dumped))
	for i, node := range dumped {
		nodes[i] = list.Node{Bytes: node.Bytes, Size: len(node.Bytes), Plain: node.Plain}
		fromEnd := int64(min(i, len(dumped)-1-i))
		if node.LZF == nil || fromEnd == 0 {
			continue
		}
		if !exact {
			r.unknown |= layout.UnknownCompression
		}
		if exact || 0 < depth && depth <= fromEnd {
			nodes[i].Bytes, nodes[i].Compressed = node.LZF, true
		}
	}
	return nodes
}

// Type is the type of the value.
func (r *Replica) Type() layout.Type { return r.typ }

// Len counts the elements, or the bytes of a string.
func (r *Replica) Len() int { return r.value.Len() }

// Layout describes the value, and its elements from start to stop, which must exist.
func (r *Replica) Layout(start, stop int) layout.Value {
	return r.annotate(r.value.Layout(start, stop))
}

// Compare describes a list as each version would store it. It is nil for another type.
func (r *Replica) Compare() []layout.Generation {
	l, ok := r.value.(*list.List)
	if !ok {
		return nil
	}
	generations := l.Compare()
	for i, g := range generations {
		if g.Current {
			generations[i].Value = r.annotate(g.Value)
		}
	}
	return generations
}

// annotate adds what is a guess, and drops the history, which is the replica's own.
func (r *Replica) annotate(v layout.Value) layout.Value {
	v.Unknown, v.Conversion = r.unknown, nil
	if v.Type == layout.String && r.server.Encoding != "" { // which depends on the key, and on how it was written
		v.Encoding = layout.Encoding(r.server.Encoding)
	}
	return v
}
