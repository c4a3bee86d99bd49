//go:build compat

package compat

import "slices"

// A rule makes random commands. In its template, lower-case words are drawn
// from the vocabulary and the others stand as they are. A comma joins words and
// a bar separates choices. A term ending in ? comes 0 or 1 times, in * 0 to 3
// times, in + 1 to 6 times, and in ! 100 to 400 times.
type rule struct {
	weight   int
	template string
	slack    slack
}

// A slack is the way in which two right replies may differ.
type slack uint8

const (
	exact     slack = iota
	unordered       // the same keys in any order
	timed           // a time that depends on when the commands ran
	stored          // an encoding: exact if both store alike, and otherwise shaped
	shaped          // only the type is fixed: memory figures, a random key, the time
)

// A family is the random commands of one more type of value. Its own file adds
// it to families, and the comparisons with Redis then take it in.
type family struct {
	rules []rule
	keys  []string                                  // for the word "key" to draw from
	words func(*generator) map[string]func() string // that its templates add to the vocabulary
}

var families []family

func allRules() []rule {
	rules := slices.Concat(listRules, stringRules, keyRules)
	for _, f := range families {
		rules = append(rules, f.rules...)
	}
	return rules
}

var listRules = []rule{
	{90, "LPUSH|RPUSH list element+", exact},
	{16, "LPUSH|RPUSH numbers number+", exact},
	{1, "LPUSH|RPUSH list short!", exact},
	{16, "LPUSHX|RPUSHX list element+", exact},
	{24, "LPOP|RPOP list", exact},
	{16, "LPOP|RPOP list count", exact},
	{8, "LLEN list", exact},
	{24, "LRANGE list index index", exact},
	{10, "LRANGE list 0 -1", exact},
	{24, "LINDEX list index", exact},
	{24, "LSET list index32 element", exact}, // see TestKnownDifferences
	{30, "LINSERT list BEFORE|AFTER element element", exact},
	{24, "LREM list signed element", exact},
	{2, "LTRIM list|numbers index index", exact},
	{6, "LTRIM list|numbers 0|1|2 -1|-2|-3|20", exact},
	{30, "LPOS list element RANK,signed|COUNT,count|MAXLEN,count*", exact},
	{20, "LMOVE list list LEFT|RIGHT LEFT|RIGHT", exact},
	{8, "RPOPLPUSH list list", exact},
	{12, "LMPOP 1,list|2,list,list|3,list,list,list|count,list,list LEFT|RIGHT COUNT,count?", exact},
	{6, "BLPOP|BRPOP list list? timeout", exact},
	{4, "BLMOVE list list LEFT|RIGHT LEFT|RIGHT timeout", exact},
	{2, "BRPOPLPUSH list list timeout", exact},
	{4, "BLMPOP timeout 1,list|2,list,list|count,list,list LEFT|RIGHT COUNT,count?", exact},
	// BY never comes with ALPHA, where Redis leaves the order of ties open.
	{16, "SORT|SORT_RO numbers ASC|DESC|LIMIT,signed,signed|BY,pattern|GET,pattern*", exact},
	{4, "SORT numbers DESC|LIMIT,signed,signed|BY,pattern|GET,pattern* STORE list", exact},
	{10, "SORT|SORT_RO list ALPHA ASC|DESC|LIMIT,signed,signed|GET,pattern|STORE,list*", exact},
	{2, "SORT list BY,nosort? DESC? LIMIT,signed,signed?", exact},
}

var stringRules = []rule{
	{16, "SET string element|number", exact},
	{8, "SET weight number", exact},
	{24, "SET string element NX|XX|GET|KEEPTTL|EX,seconds|PX,millis|EXAT,unixseconds|PXAT,unixmillis*", exact},
	{12, "GET|STRLEN string", exact},
	{4, "SETNX|GETSET string element", exact},
	{4, "SETEX,string,seconds|PSETEX,string,millis element", exact},
	{2, "GETDEL string", exact},
	{10, "GETEX string PERSIST|EX,seconds|PX,millis|EXAT,unixseconds|PXAT,unixmillis*", exact},
	{5, "MSET|MSETNX string,element+", exact},
	{2, "MSETNX key,element", exact},
	{4, "MGET key+", exact},
	{3, "SET counter signed", exact},
	{8, "INCR|DECR counter", exact},
	{10, "INCRBY|DECRBY counter signed", exact},
	{5, "APPEND string element", exact},
	{10, "SET string element IFEQ,element|IFNE,element GET|KEEPTTL|NX|IFEQ,element|EX,seconds?", exact},
	{6, "DELEX string IFEQ,element|IFNE,element?", exact},
	{10, "GETRANGE|SUBSTR string|counter index index", exact},
	{6, "SETRANGE string|counter offset element", exact},
	{10, "INCRBYFLOAT counter|string|weight fraction", exact},
	{4, "OBJECT ENCODING string|counter", stored},
}

var keyRules = []rule{
	{5, "DEL|UNLINK key key?", exact},
	{4, "EXISTS|TOUCH key+", exact},
	{4, "TYPE key", exact},
	{4, "KEYS glob", unordered},
	{4, "SCAN 0 MATCH,glob|TYPE,type* COUNT 100000", unordered},
	{5, "RENAME|RENAMENX list,list|string,string|list,key|key,key", exact},
	{8, "COPY list,list|string,string|list,key|key,key REPLACE|DB,database*", exact},
	{3, "MOVE key database", exact},
	{2, "RANDOMKEY", shaped},
	{2, "DBSIZE", exact},
	{2, "SELECT database", exact},
	{1, "SWAPDB database database", exact},
	{14, "EXPIRE,key,seconds|PEXPIRE,key,millis|EXPIREAT,key,unixseconds|PEXPIREAT,key,unixmillis NX|XX|GT|LT? GT|LT?", exact},
	{14, "TTL|PTTL|EXPIRETIME|PEXPIRETIME key", timed},
	{3, "PERSIST key", exact},
	{6, "OBJECT ENCODING list|key", stored},
	{2, "MEMORY USAGE key SAMPLES,count?", shaped},
	{2, "PING|ECHO element?", exact},
	{1, "TIME", shaped},
	{2, "WATCH key+", exact},
	{1, "UNWATCH|EXEC|DISCARD", exact},
	{1, "unknown element*", exact},
}

// flushRule is drawn far more rarely than any weight could say.
var flushRule = rule{template: "FLUSHDB|FLUSHALL SYNC|ASYNC?"}
