//go:build compat

package compat

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"prevlen/e2e/harness"
	"prevlen/engine/resp"
)

func init() {
	families = append(families, family{
		rules: slices.Concat(hashWrites, hashReads, setWrites, setStores, setReads, zsetWrites, rangeStores, zsetReads),
		// Sets keep to their own keys, since SORT's rules expect a value with an order.
		keys:  slices.Concat(hashKeys, zsetKeys),
		words: typeWords,
	})
}

var (
	hashKeys = []string{"h1", "h2", "o_1", "o_2"}
	setKeys  = []string{"ints", "s1", "s2"}
	zsetKeys = []string{"z1", "z2", "z3"}

	// A score of 0 could become -0, which only some encodings keep.
	scores    = []string{"1", "2", "2", "3", "-1", "0.1", "1.5", "-2.25", "1e3", "1e23", "5e18", "1e-7", "123456789012345678", "0x10", ".5", "inf", "-inf", "+inf"}
	notScores = []string{"nan", "", " 1", "1 ", "x", "1e400", "1e-400", "1_0", "(1", "1,5"}
	oddBounds = []string{"", "(", "((1", "[1", " 1", "1 ", "nan", "(nan", "1e400", "(-1e400", "1e-400", "1\x00x", "0x1", "infinity", "-0"}
	lexWords  = []string{"", "a", "aa", "ab", "b", "c", "7", "10", "-1", "a\x00", "\xff", "队列"}
)

func typeWords(g *generator) map[string]func() string {
	from := func(choices ...string) func() string { return func() string { return pick(g, choices) } }
	anyKey := func() string { return g.word("key") }
	prefixed := func(prefixes, texts []string) func() string {
		return func() string { return pick(g, prefixes) + pick(g, texts) }
	}
	return map[string]func() string{
		"hash":     g.mostly(from(hashKeys...), anyKey),
		"set":      g.mostly(from(setKeys...), from("notset", "noset")),
		"notset":   from("notset"),
		"zset":     g.mostly(from(zsetKeys...), anyKey),
		"input":    g.mostly(from(slices.Concat(zsetKeys, zsetKeys, setKeys)...), anyKey),
		"ints":     from("ints"),
		"result":   from("result"),
		"single":   from("single"), // never has two members, so a random pick is known
		"lexical":  from("lex"),    // has only scores of 0
		"sortable": from("sortable"),
		"ranked":   from("ranked"),

		"field":    func() string { return pick(g, []string{g.element(), g.element(), "field"}) },
		"many":     g.between(-300, 300),
		"integer":  g.mostly(g.between(-5, 5), from(oddElements[:19]...)),
		"score":    g.mostly(from(scores...), from(notScores...)),
		"factor":   g.mostly(from("1", "2", "0.5", "1e300", "inf"), from(notScores...)),
		"bound":    g.mostly(prefixed([]string{"", "", "("}, scores), from(oddBounds...)),
		"lexword":  from(lexWords...),
		"lexbound": g.mostly(func() string { return pick(g, []string{"-", "+", prefixed([]string{"[", "("}, lexWords)()}) }, from("", "a", "+a", "-\x00a")),
		"skip":     g.mostly(g.between(0, 3), from("100", "x", "9223372036854775807")),
		"few":      g.mostly(g.between(-4, 4), from("x", "", "-9223372036854775808", "1.0")),
		"arrow":    from("o_*->field", "o_*->a", "o_*->", "o_*", "#"),
	}
}

var hashWrites = []rule{
	{30, "HSET|HSET|HMSET hash field,element+", exact},
	{1, "HSET hash many,short!", exact},
	{6, "HSETNX hash field element", exact},
	{16, "HDEL hash field+", exact},
	{10, "HINCRBY hash field signed", exact},
	{10, "HINCRBYFLOAT hash field fraction", exact},
}

var hashReads = []rule{
	{16, "HGET|HEXISTS|HSTRLEN hash field", exact},
	{4, "HMGET hash field+", exact},
	{3, "HLEN hash", exact},
	{8, "HGETALL|HKEYS|HVALS hash", unordered},
	{4, "HSCAN hash 0 MATCH,glob|NOVALUES|TYPE,type* COUNT 100000", unordered},
	{2, "HRANDFIELD hash 100000 WITHVALUES?", unordered},
	{2, "HRANDFIELD hash few? WITHVALUES?", shaped},
	{2, "OBJECT ENCODING hash", stored},
	{3, "SORT|SORT_RO numbers GET,arrow+", exact},
}

var setWrites = []rule{
	{24, "SADD set element+", exact},
	{16, "SADD ints|ints|set integer+", exact},
	{1, "SADD set many!", exact},
	{16, "SREM set element|integer+", exact},
	{8, "SMOVE set set element|integer", exact},
}

var setStores = []rule{{12, "SINTERSTORE|SUNIONSTORE|SDIFFSTORE result set set*", exact}}

var setReads = []rule{
	{8, "SISMEMBER set element|integer", exact},
	{4, "SMISMEMBER set element|integer+", exact},
	{3, "SCARD set", exact},
	{6, "SMEMBERS set|result", unordered},
	{10, "SINTER|SUNION|SDIFF set set*", unordered},
	{5, "SINTERCARD 1,set|2,set,set|count,set,set LIMIT,count*", exact},
	{4, "SSCAN set 0 MATCH,glob* COUNT 100000", unordered},
	{2, "SRANDMEMBER set 100000", unordered},
	{2, "SRANDMEMBER set few?", shaped},
	{1, "SPOP set 100000|0", unordered},
	{3, "SADD single 7", unordered},
	{3, "SPOP|SRANDMEMBER single few?", unordered},
	{2, "OBJECT ENCODING ints", shaped},
	{1, "SET notset element", unordered},
	{4, "COPY,set,set,REPLACE|RENAMENX,set,set|MOVE,set,database|TYPE,set|EXPIRE,set,seconds|DEL,set", unordered},
	{3, "SADD sortable number+", unordered},
	{3, "SORT|SORT_RO sortable DESC|LIMIT,signed,signed|GET,arrow*", exact},
}

const combined = "1,input,WEIGHTS,factor|2,input,input|2,input,input,WEIGHTS,factor,factor|3,input,input,input"

var zsetWrites = []rule{
	{40, "ZADD zset score,element+", exact},
	{1, "ZADD zset 7,many!", exact},
	{20, "ZADD zset NX|XX|GT|LT|CH|CH|INCR* score,element score,element?", exact},
	{8, "ZINCRBY zset score element", exact},
	{12, "ZREM zset element+", exact},
	{4, "ZPOPMIN|ZPOPMAX zset count?", exact},
	{2, "ZREMRANGEBYRANK zset index index", exact},
	{2, "ZREMRANGEBYSCORE zset bound bound", exact},
	{12, "ZADD lexical 0,lexword+", unordered},
	{2, "ZREMRANGEBYLEX lexical lexbound lexbound", exact},
	{6, "ZUNIONSTORE|ZINTERSTORE zset " + combined + " AGGREGATE,SUM|AGGREGATE,MIN|AGGREGATE,MAX?", exact},
	{2, "ZDIFFSTORE zset 1,input|2,input,input|3,input,input,input", exact},
}

// Redis 6.2.6 crashes if the first member that these store is over a limit.
var rangeStores = []rule{
	{3, "ZRANGESTORE zset zset 0,-1|index,index|bound,bound,BYSCORE REV? LIMIT,skip,signed?", exact},
	{1, "ZRANGESTORE zset lexical lexbound lexbound BYLEX REV? LIMIT,skip,signed?", exact},
}

var zsetReads = []rule{
	{8, "ZSCORE zset element", exact},
	{3, "ZMSCORE zset element+", exact},
	{3, "ZCARD zset", exact},
	{8, "ZRANK|ZREVRANK zset element WITHSCORE?", exact},
	{6, "ZCOUNT zset bound bound", exact},
	{4, "ZLEXCOUNT lexical lexbound lexbound", exact},
	{12, "ZRANGE|ZREVRANGE zset 0,-1|index,index WITHSCORES|WITHSCORES|REV|LIMIT,skip,signed*", exact},
	{8, "ZRANGE zset bound bound BYSCORE WITHSCORES|REV|LIMIT,skip,signed*", exact},
	{4, "ZRANGE lexical lexbound lexbound BYLEX REV|REV|LIMIT,skip,signed|WITHSCORES*", exact},
	{10, "ZRANGEBYSCORE|ZREVRANGEBYSCORE zset bound bound WITHSCORES|LIMIT,skip,signed*", exact},
	{6, "ZRANGEBYLEX|ZREVRANGEBYLEX lexical lexbound lexbound LIMIT,skip,signed?", exact},
	{10, "ZUNION|ZINTER " + combined + "|count,input,input AGGREGATE,SUM|AGGREGATE,MIN|AGGREGATE,MAX|AGGREGATE,COUNT|WITHSCORES|WITHSCORES*", exact},
	{3, "ZDIFF 1,input|2,input,input|count,input,input WITHSCORES?", exact},
	{3, "ZINTERCARD 1,input|2,input,input|count,input,input LIMIT,count*", exact},
	{3, "ZMPOP 1,zset|2,zset,zset|count,zset,zset MIN|MAX COUNT,count?", exact},
	{3, "BZPOPMIN|BZPOPMAX zset zset? timeout", exact},
	{2, "BZMPOP timeout 1,zset|2,zset,zset MIN|MAX COUNT,count?", exact},
	{3, "ZSCAN lexical 0 MATCH,glob* COUNT 100000", unordered},
	{2, "ZRANDMEMBER zset 100000 WITHSCORES?", unordered},
	{2, "ZRANDMEMBER zset few? WITHSCORES?", shaped},
	{2, "OBJECT ENCODING zset|lexical", stored},
	{3, "ZADD ranked short,number+", unordered},
	{3, "SORT|SORT_RO ranked DESC|LIMIT,signed,signed|BY,nosort|GET,arrow*", exact},
	{1, "DEL ranked|sortable|lexical", exact},
}

// describeScript gives each key's encoding, and the bytes of a packed value or
// else its sorted contents. Where ARGV[1] is set, a set was made from others,
// and if one of those is a hashtable its order and so the encoding are chance.
const describeScript = `
local function contents(key, kind)
	if kind == 'set' then
		local members = redis.call('SMEMBERS', key)
		table.sort(members)
		return members
	elseif kind == 'hash' then
		local fields = redis.call('HKEYS', key)
		table.sort(fields)
		return {fields, redis.call('HMGET', key, unpack(fields))}
	end
	local items = redis.call('ZRANGE', key, 0, -1, 'WITHSCORES')
	for i = 2, #items, 2 do
		if not items[i]:find('inf') then items[i] = ('%.17g'):format(tonumber(items[i]) + 0) end
	end
	return items
end
local described, byChance = {}, false
for i = #KEYS, 1, -1 do
	local key = KEYS[i]
	local kind, encoding = redis.call('TYPE', key).ok, redis.call('OBJECT', 'ENCODING', key)
	if kind == 'none' then
		described[i] = kind
	elseif byChance and i == 1 then
		described[i] = contents(key, kind)
	elseif encoding == 'hashtable' or encoding == 'skiplist' then
		described[i], byChance = {encoding, contents(key, kind)}, ARGV[1] ~= nil
	else
		described[i] = {encoding, redis.call('DUMP', key):sub(1, -11)}
	end
end
return described`

// A listpack drops the sign of -0 and a skiplist keeps it, so only servers with
// the same limits agree on these. A ziplist stores the sign, but is read as Redis 8 would.
var negativeZeros = []rule{
	{4, "ZADD zset -0|0 element", exact},
	{1, "ZUNIONSTORE zset 1 input WEIGHTS -1|0", exact},
}

var storageRules = []rule{
	{1, "SORT zset BY nosort LIMIT 0 0", exact},
	{4, "COPY hash,hash|set,set|zset,zset REPLACE", exact},
	{2, "DEL hash|set|zset", exact},
}

func quoteAll(words ...string) string {
	var line []byte
	for _, word := range words {
		line = append(resp.AppendQuoted(line, []byte(word), false), ' ')
	}
	return string(line)
}

// typeRound starts afresh, and changes a limit now and then. Each write is
// followed by a description of its keys. If quiet, its own reply is dropped.
func typeRound(g *generator, settings []string, describe string, quiet bool) (lines []string) {
	setLimit := func(name string) string {
		limits := []int{0, 1, 3, 6, 12, 128, 512}
		if strings.HasSuffix(name, "value") {
			limits = []int{0, 4, 19, 64, 64, 300, 300, 20000}
		}
		return fmt.Sprint("CONFIG SET ", name, " ", pick(g, limits))
	}
	lines = []string{"FLUSHALL"}
	for _, name := range settings {
		lines = append(lines, setLimit(name))
	}
	known := slices.Concat([]string{"result", "lex", "noset", "notset", "none"}, hashKeys, setKeys, zsetKeys)
	for range 150 {
		if g.IntN(40) == 0 {
			lines = append(lines, setLimit(pick(g, settings)))
		}
		words := g.expand(pick(g, g.rules).template)
		line := quoteAll(words...)
		if quiet {
			line = `EVAL "redis.pcall(unpack(ARGV))" 0 ` + line
		}
		keys := slices.DeleteFunc(words[1:], func(word string) bool { return !slices.Contains(known, word) })
		look := fmt.Sprint("EVALSHA ", describe, " ", len(keys), " ", quoteAll(keys...))
		if slices.Contains(keys, "result") {
			look += "derived"
		}
		lines = append(lines, line, look)
	}
	return lines
}

// Redis 6.2 also stands in for 3.0, whose hashes, sets and sorted sets have the
// same bytes unless a value of 254 bytes or more is replaced.
func TestTypesHaveTheBytesOfRedis(t *testing.T) {
	const rounds = 60
	for _, version := range []string{"3.0", "6.2", "8"} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			settings := strings.Fields("hash-max-ziplist-entries hash-max-ziplist-value zset-max-ziplist-entries zset-max-ziplist-value set-max-intset-entries")
			start, rules := harness.Redis62, slices.Concat(hashWrites, setWrites, setStores, zsetWrites, storageRules)
			if version == "8" {
				start, settings = harness.Redis, append(settings, "set-max-listpack-entries", "set-max-listpack-value")
				rules = slices.Concat(rules, rangeStores, negativeZeros)
			}
			ours, theirs := dial(t, withEncodings(t, version)), dial(t, start(t))
			var describe string
			for _, w := range []*wire{ours, theirs} {
				w.ask("CONFIG SET rdbcompression no", "+OK")
				describe = w.text("SCRIPT LOAD " + quoteAll(describeScript))
			}
			for round := range uint64(rounds) {
				g := newGenerator(round, rules)
				g.words["key"] = func() string { return "none" }
				g.words["fraction"] = func() string { return pick(g, fractions) } // after inf, Redis 6.2 keeps an empty hash
				agree(t, ours, theirs, typeRound(g, settings, describe, version != "8"))
			}
		})
	}
}

// agree stops at the first reply that differs, and shows the commands that led to it.
func agree(t *testing.T, ours, theirs *wire, lines []string) {
	t.Helper()
	trials := make([]trial, len(lines))
	for i, line := range lines {
		trials[i].lines = []string{line}
	}
	got, want := answered(ours, 2, trials), answered(theirs, 2, trials)
	for i, line := range lines {
		if got[i] != want[i] {
			writes := slices.DeleteFunc(lines[:i], func(line string) bool { return strings.HasPrefix(line, "EVALSHA") })
			t.Fatalf("seed %d:\n%s\n%s\nprevlen %.600q\n  redis %.600q", *seed, strings.Join(writes, "\n"), line, got[i], want[i])
		}
	}
}

func TestTypesTakeTheMemoryOfRedis(t *testing.T) {
	for version, theirs := range map[string]*wire{"6.2": dial(t, harness.Redis62(t)), "8": dial(t, startRedis(t))} {
		ours := dial(t, withEncodings(t, version))
		for _, write := range []string{"HSET k %[1]s %[1]s", "SADD k %[1]s", "SADD k %[2]d", "ZADD k %[2]d %[1]s"} {
			for _, count := range []int{5, 40, 100, 700} {
				for _, length := range []int{4, 10, 20, 40, 100} {
					fill := make([]string, count)
					for i := range fill {
						fill[i] = fmt.Sprintf(write, fmt.Sprintf("m%0*x", length-1, i), i)
					}
					if got, want := memoryAfter(ours, fill), memoryAfter(theirs, fill); got < 0.9*want || got > 1.1*want {
						t.Errorf("%s: %d times %s takes %g bytes, and in Redis %g", version, count, fill[0], got, want)
					}
				}
			}
		}
	}
}

// memoryAfter makes the key k. It writes everything twice, so that Redis has finished rehashing.
func memoryAfter(w *wire, fill []string) float64 {
	w.do("DEL k")
	for some := range slices.Chunk(slices.Concat(fill, fill), 50) {
		w.send(some...)
		for range some {
			w.read()
		}
	}
	bytes, err := strconv.ParseFloat(w.text("MEMORY USAGE k SAMPLES 0"), 64)
	check(w.t, err)
	return bytes
}
