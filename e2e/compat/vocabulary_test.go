//go:build compat

package compat

import (
	"strconv"
	"strings"
)

var (
	listKeys    = []string{"a", "b", "c", "jobs:1", "队列", "two words"}
	numberKeys  = []string{"n1", "n2"}
	stringKeys  = []string{"s", "t", "\xff\r\n", ""}
	counterKeys = []string{"hits", "misses"}
	weightKeys  = []string{"w_0", "w_1", "w_2", "w_3", "w_-1", "w_1_x", "w_2_x"}
	missingKeys = []string{"none", "A"}

	commonElements = []string{"a", "b", "c", "7", "0", ""}

	// Each integer sits at the edge of a ziplist encoding, or only looks like one.
	oddElements = []string{
		"12", "13", "-1", "127", "128", "-128", "-129", "32767", "32768", "-32769", "8388607", "8388608", "-8388609",
		"2147483647", "2147483648", "-2147483649", "9223372036854775807", "9223372036854775808", "-9223372036854775808",
		"007", "+7", "-0", " 7", "7 ", "1.5", "1e3",
		"two words", `say "hi"`, "it's", `back\slash`, `\x41`, "tab\tline\nreturn\r", "\a\b\v\f", "nul\x00byte", "\x1b[31m",
		"\xff\xfe", "é", "队列", "🙂", "\u202e", "#", "# note", "// note", "-- note", `{"id":1}`, "“a", "a;", "%s%n", "*", "$3", "redis>",
	}

	// Each length sits at the edge of a threshold, a string encoding or a one-byte prevlen.
	edgeLengths = []int{39, 40, 41, 44, 45, 63, 64, 65, 247, 248, 250, 251, 253, 254, 300}

	sortable = []string{
		"-1", "10", "1.5", "-2.25", "1e2", "1.0", "01", "+3", "-0", ".5", "5.", "inf", "-inf", "9007199254740993", "9007199254740992",
	}

	fractions    = []string{"1", "-1", "0.1", "-0.25", "1e3", "3.0e-5", ".5", "5.", "+2", "1.00000000000000001", "123456789.123456789", "0x1.8", "-0"}
	oddFractions = []string{"inf", "-inf", "nan", "1e30", "-1e30", "1e-30", "1e400", "1e5000", "1e-5000", "1_0", " 1", "1 ", "", "x", "1e", "0b1", "1p3"}

	extremes = []string{
		"9223372036854775807", "9223372036854775806", "-9223372036854775808", "-9223372036854775807",
		"2147483647", "2147483648", "-2147483648", "-2147483649", "4294967296", "4611686018427387904",
	}
	notIntegers = []string{"9223372036854775808", "-9223372036854775809", "+1", "01", "-0", " 1", "1 ", "1.0", "1e1", "0x1", "", "-", "x", "１"}

	// None of these is a lifetime that could end during a test.
	oddTimes = []string{"0", "-1", "-100000", "9223372036854775807", "-9223372036854775808", "9223372036854775808", "1.5", "x", ""}

	// Neither is any of these a wait without end.
	oddTimeouts = []string{"-1", "-1.5", "x", "", "1 ", " 1", "nan", "-inf", "1e30", "9223372036854775807", "1e-3", ".001", "+0.001", "0.0001"}

	patterns = []string{"#", "w_*", "w_*", "w_*_x", "*", "nosort", "w_*->field", "w_*->"}
	globs    = []string{"*", "?", "*s", "w_?", "w_*_?", "[a-c]", "[^a-c]", "[c-a]", `\a`, "[ab", "n[12]", "*:*", "**s*", "", "队*", `[\]a]`, "[]", `*\`, "[a-]"}

	// No junk is a number, which could land where it means a lifetime or a wait.
	junk = []string{"junk", "", "COUNT", "LEFT", "NX", "GET", "LIMIT", "a b", "it's", "\xff", "line\r\nbreak", strings.Repeat("long", 40)}
)

// vocabulary tells how to draw each lower-case word of a template.
func (g *generator) vocabulary() map[string]func() string {
	from := func(choices ...string) func() string { return func() string { return pick(g, choices) } }
	keys := [][]string{listKeys, listKeys, numberKeys, stringKeys, counterKeys, weightKeys, missingKeys}
	for _, f := range families {
		if f.keys != nil {
			keys = append(keys, f.keys)
		}
	}
	anyKey := func() string { return pick(g, pick(g, keys)) }
	position := func() string {
		reach := pick(g, []int{4, 4, 12, 600})
		return g.between(-reach, reach)()
	}
	return map[string]func() string{
		"key":     anyKey,
		"list":    g.mostly(from(listKeys...), anyKey),
		"numbers": g.mostly(from(numberKeys...), from("none", "s")),
		"string":  g.mostly(from(stringKeys...), anyKey),
		"counter": g.mostly(from(counterKeys...), anyKey),
		"weight":  from(weightKeys...),

		"element":  g.element,
		"short":    g.between(0, 40),
		"number":   func() string { return pick(g, []string{g.between(0, 3)(), pick(g, sortable)}) },
		"fraction": g.mostly(from(fractions...), from(oddFractions...)),

		"offset":   g.mostly(g.between(0, 50), from(append(notIntegers, "-1", "536870912", "9223372036854775807")...)),
		"index":    g.integer(position),
		"index32":  g.mostly(position, from(append(notIntegers, "2147483647", "-2147483648")...)),
		"count":    g.integer(g.mostly(g.between(0, 4), g.between(-2, 30))),
		"signed":   g.integer(g.between(-3, 3)),
		"database": g.integer(g.mostly(from("0", "0", "1"), from("15", "16", "-1"))),

		"seconds":     g.mostly(g.lifetime(0, 1), from(oddTimes...)),
		"millis":      g.mostly(g.lifetime(0, 1000), from(oddTimes...)),
		"unixseconds": g.mostly(g.lifetime(farFuture, 1), from(append(oddTimes, "1", "9223372036854775", "9223372036854776")...)),
		"unixmillis":  g.mostly(g.lifetime(farFuture, 1000), from(append(oddTimes, "1")...)),
		"timeout":     g.mostly(from("0.001"), from(oddTimeouts...)),

		"pattern": from(patterns...),
		"nosort":  from("nosort"),
		"glob":    from(globs...),
		"type":    from("list", "string", "LIST", "hash", "set", "zset", "stream"),
		"unknown": from("LPSUH", "nosuch", "L PUSH", "推"),
	}
}

// mostly draws from usual, and from odd one time in 16.
func (g *generator) mostly(usual, odd func() string) func() string {
	return func() string {
		if g.IntN(16) == 0 {
			return odd()
		}
		return usual()
	}
}

func (g *generator) between(low, high int) func() string {
	return func() string { return strconv.Itoa(low + g.IntN(high-low+1)) }
}

func (g *generator) integer(usual func() string) func() string {
	return g.mostly(usual, func() string { return pick(g, pick(g, [][]string{extremes, notIntegers})) })
}

func (g *generator) element() string {
	switch n := g.IntN(1000); {
	case n < 650:
		return pick(g, commonElements)
	case n < 920:
		return pick(g, oddElements)
	case n < 999:
		return strings.Repeat("x", pick(g, edgeLengths))
	}
	return strings.Repeat("y", 16383+g.IntN(2))
}

// farFuture is a Unix time beyond every relative lifetime.
const farFuture = 100_000_000_000

// lifetime draws times that are never within an hour of each other, so that
// GT and LT do not depend on when a command ran.
func (g *generator) lifetime(origin, perSecond int) func() string {
	return func() string {
		const primeHours = 1_000_003
		g.lifetimes++
		hours := 1 + g.lifetimes*618_034%primeHours
		return strconv.Itoa((origin+hours*3600)*perSecond + g.IntN(1000))
	}
}
