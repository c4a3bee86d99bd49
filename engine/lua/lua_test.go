package lua

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"prevlen/engine/resp"
)

// A fakeServer knows PING and ECHO, and REPLY, which gives its argument as the reply.
type fakeServer struct {
	interrupted bool
	stored      [][]byte
}

func (s *fakeServer) Call(dst []byte, args [][]byte, _ bool) []byte {
	out := resp.Writer{Buf: dst}
	switch string(args[0]) {
	case "ping":
		out.Status("PONG")
	case "echo":
		out.Bulk(args[1])
	case "reply":
		return append(dst, args[1]...)
	case "store":
		s.stored = append(s.stored, make([]byte, 1<<20))
		out.OK()
	case "interrupt":
		s.interrupted = true
		out.OK()
	default:
		out.Error("ERR Unknown Redis command called from script")
	}
	return out.Buf
}

func (s *fakeServer) Interrupted() bool { return s.interrupted }
func (s *fakeServer) Stored() int64     { return int64(len(s.stored)) << 20 }

var roomy = Limits{Time: time.Minute, Memory: 512 << 20}

func eval(vm *VM, source string, resp3 bool, limits Limits) string {
	out := resp.Writer{RESP3: resp3}
	script, err := vm.Compile([]byte(source))
	if err == nil {
		err = vm.Run(&out, script, Request{[][]byte{[]byte("key")}, [][]byte{[]byte("arg")}, &fakeServer{}, limits})
	}
	if err != nil {
		out.Error(err.Error())
	}
	sha := sha1Hex([]byte(source))
	return strings.ReplaceAll(string(out.Buf), string(sha[:]), "SHA")
}

func expect(t *testing.T, vm *VM, source string, limits Limits, want string) {
	t.Helper()
	if got := eval(vm, source, false, limits); !strings.Contains(got, want) {
		t.Errorf("%.200s\n got %.200q\nwant %q", source, got, want)
	}
}

type recording struct{ source, resp2, resp3 string }

func recordings(t testing.TB) (all []recording) {
	data, err := os.ReadFile("testdata/scripts.txt")
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(string(data), "\n")
	for i, line := range lines {
		if strings.HasPrefix(line, "\t") {
			r := recording{source: lines[i-1]}
			if n, _ := fmt.Sscanf(line, "%q %q", &r.resp2, &r.resp3); n == 1 {
				r.resp3 = r.resp2
			}
			all = append(all, r)
		}
	}
	return all
}

// One VM runs them all, so whatever a script left behind would show.
func TestRepliesAreThoseOfRedis(t *testing.T) {
	var vm VM
	for _, r := range recordings(t) {
		for resp3, want := range map[bool]string{false: r.resp2, true: r.resp3} {
			if got := eval(&vm, r.source, resp3, roomy); got != want {
				t.Errorf("%s (RESP3 %v)\n got %q\nwant %q", r.source, resp3, got, want)
			}
		}
	}
}

func TestRepliesToValues(t *testing.T) {
	var vm VM
	for _, reply := range []string{
		":-5\r\n", "+OK\r\n", "$0\r\n\r\n", "_\r\n", "#t\r\n", "#f\r\n", ",1.5\r\n", ",-inf\r\n", "(123\r\n", "=5\r\ntxt:a\r\n",
		"%2\r\n$1\r\na\r\n:1\r\n$1\r\nb\r\n*0\r\n", "~1\r\n$1\r\na\r\n", "*2\r\n-ERR a\r\n*1\r\n:1\r\n",
	} {
		source := fmt.Sprintf("redis.setresp(3) return redis.call('reply', %q)", reply)
		if got := eval(&vm, source, true, roomy); got != reply {
			t.Errorf("%q comes back as %q", reply, got)
		}
	}
	expect(t, &vm, `return redis.call('reply', '*2\r\n$-1\r\n*-1\r\n')[2] == false`, roomy, ":1")
}

func TestErrorNamesItsLine(t *testing.T) {
	var vm VM
	expect(t, &vm, "local a = 1\n\nredis.call('nope')\nreturn a", roomy, "on @user_script:3.")
	expect(t, &vm, "#!lua\nlocal function f()\n return 'a' .. {}\nend\nf()", roomy, "user_script:3: attempt to concatenate a table value script: SHA, on @user_script:3.")
	expect(t, &vm, "return cmsgpack.pack(1)", roomy, "this engine lacks cmsgpack.pack")
}

func TestShebang(t *testing.T) {
	var vm VM
	script, err := vm.Compile([]byte("#!lua flags=no-writes,allow-oom\nreturn 1"))
	if err != nil || !script.Declared || !script.ReadOnly {
		t.Errorf("got %+v, %v", script, err)
	}
	expect(t, &vm, "#!lua", roomy, "-ERR Invalid script shebang")
	expect(t, &vm, "#!js\n", roomy, "-ERR Unexpected engine in script shebang: #!js")
	expect(t, &vm, "#!lua a=b\n", roomy, "-ERR Unknown lua shebang option: a=b")
	expect(t, &vm, "#!lua flags=x\n", roomy, "-ERR Unexpected flag in script shebang: x")
}

func TestRunLeavesNothingBehind(t *testing.T) {
	var vm VM
	const probe = "return {math.random(1e9), false, KEYS.x, #KEYS}"
	fresh := eval(&vm, probe, true, roomy)
	eval(&vm, "math.randomseed(7) redis.setresp(3) KEYS.x = 1", true, roomy)
	if got := eval(&vm, probe, true, roomy); got != fresh {
		t.Errorf("got %q, and %q from a new VM", got, fresh)
	}
	if eval(&vm, probe, true, roomy) == fresh {
		t.Error("two runs draw the same random number")
	}
}

// Whatever table a script can reach from the globals, it cannot write to.
func TestEveryReachableTableIsReadOnly(t *testing.T) {
	expect(t, &VM{}, `
		local seen, count = {[KEYS]=true, [ARGV]=true}, 0
		local function visit(v)
			if type(v) == 'table' then
				if seen[v] then return end
				seen[v], count = true, count + 1
				assert(not pcall(function() v.new = 1 end) and not pcall(rawset, v, 'new', 1) and not pcall(setmetatable, v, {}))
				for key, value in pairs(v) do
					assert(not pcall(function() v[key] = value end))
					visit(value)
				end
				visit(select(2, pairs(v)))
				visit(select(2, ipairs(v)))
			end
			if getmetatable(v) then visit(getmetatable(v)) end
		end
		visit(_G) visit(nil) visit(true) visit(1)
		return count`, roomy, ":12\r\n")
}

func TestTimeLimit(t *testing.T) {
	var vm VM
	for _, source := range []string{
		"while true do end",
		"local function f() return f() end f()",
		"while true do pcall(function() while true do end end) end",
		"while true do xpcall(error, function() while true do end end) end",
		"return (('a'):rep(40)):match(('a*'):rep(40) .. 'b')",
		"return (('('):rep(1e6)):find('%b()')",
		"return (('a'):rep(1e7)):gsub('a-b', '')",
		"table.insert({}, -1e15, 1)",
		"while true do redis.call('ping') end",
		"loadstring('while true do end')()",
	} {
		expect(t, &vm, source, Limits{20 * time.Millisecond, roomy.Memory}, "-ERR Script stopped: it ran for more than 20ms,")
	}
	expect(t, &vm, "return 1", roomy, ":1")
}

func TestInterrupt(t *testing.T) {
	expect(t, &VM{}, "redis.call('interrupt') while true do pcall(function() while true do end end) end", roomy, "-ERR Script stopped: it was interrupted.")
}

func TestMemoryLimit(t *testing.T) {
	var vm VM
	limits := Limits{time.Minute, 8 << 20}
	const big = "local s = ('x'):rep(1e6) "
	for _, source := range []string{
		"return ('x'):rep(1e18)",
		"return pcall(string.rep, 'x', 1e9)",
		"local s = 'x' while true do s = s .. s end",
		big + "return s" + strings.Repeat(" .. s", 150),
		big + "local t = {} for i = 1, 1e4 do t[i] = s end return table.concat(t)",
		big + "local t = {} for i = 1, 1e4 do t[i] = s end return t",
		big + "local t = {} for i = 1, 1e4 do t[i] = s end return cjson.encode(t)",
		big + "local t = {} for i = 1, 1e3 do t[i] = s end return redis.call(unpack(t))",
		big + "local t = {} for i = 1, 1e3 do t[i] = s end return ('%s'):rep(1e3):format(unpack(t))",
		big + "return s:gsub('x', s)",
		big + "local t = {} for i = 1, 1e4 do t[i] = s:upper() end",
		"local t = {} for i = 1, 1e9 do t[i] = i end",
		"local t = {} for i = 1, 1e9 do t[-i] = {} end",
		"local all = {} for i = 1, 1e3 do local t = {} t[1e5] = 1 all[i] = t end",
		"local f while true do local g = f f = function() return g end end",
		"local t = {} t[1], t[2] = t, t return t",
		"return cjson.decode('[' .. ('{},'):rep(1e6) .. '1]')",
	} {
		runtime.GC()
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		expect(t, &vm, source, limits, "-OOM Script stopped: it needs more than 8 MB of memory.")
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 300<<20 {
			t.Errorf("%.100s allocated %d MB", source, allocated>>20)
		}
	}
	expect(t, &vm, big+"for i = 1, 50 do local garbage = s .. i end return 1", limits, ":1")
	expect(t, &vm, "for i = 1, 50 do redis.call('store') end return #('x'):rep(1e6)", limits, ":1000000")
}

func TestDeepRecursionIsAnError(t *testing.T) {
	var vm VM
	for _, source := range []string{
		"local function f() local ok, problem = pcall(f) error(problem, 0) end f()",
		"local function f() return (('a'):gsub('a', f)) end f()",
		"return tostring(setmetatable({}, {__tostring=tostring}))",
	} {
		expect(t, &vm, source, roomy, "C stack overflow")
	}
	expect(t, &vm, "return ('a'):rep(1e3):match(('a?'):rep(1e3))", roomy, "pattern too complex")
	expect(t, &vm, "local t = {} t[1] = t return t", roomy, "*1\r\n-ERR reached lua stack limit")
	expect(t, &vm, "return "+strings.Repeat("{", 1e5)+strings.Repeat("}", 1e5), roomy, "too many syntax levels")
	expect(t, &vm, "local function f(n) if n == 0 then return 0 end return 1 + f(n-1) end return f(15000)", roomy, ":15000")
}

func TestLargeScriptsAreRefused(t *testing.T) {
	var constants strings.Builder
	for i := range maxConstants + 1 {
		fmt.Fprintf(&constants, "%d,", i)
	}
	expect(t, &VM{}, "return {"+constants.String()+"}", roomy, "more than 8192 different names and constants")
	expect(t, &VM{}, "return {"+strings.Repeat("1,", maxFields+1)+"}", roomy, "more than 25000 fields")
	expect(t, &VM{}, strings.Repeat("x = function() end ", maxFunctions+1), roomy, "more than 1024 functions")
	expect(t, &VM{}, strings.Repeat(" ", maxSource+1), roomy, "longer than 256 KB")
}

func TestArrayGoesOnInTheHashPart(t *testing.T) {
	expect(t, &VM{}, fmt.Sprintf(`
		local t, n = {}, %d
		for i = 1, n - 5 do t[i] = true end
		for i = 1, 5 do t[#t+1] = i table.insert(t, -i) end
		table.insert(t, n - 4, 0)
		return table.concat({#t - n, table.remove(t, n - 3), table.remove(t), unpack(t, n - 4)}, ' ')`, maxArray),
		roomy, "6 1 -5 0 -1 2 -2 3 -3 4 -4 5")
}

func TestCacheKeepsLoadedScripts(t *testing.T) {
	var vm VM
	loaded, _ := vm.Load([]byte("return 'loaded'"))
	first, _ := vm.Compile([]byte("return 'first'"))
	for i := range maxEvaluated/first.size + 100 {
		if _, err := vm.Compile(fmt.Appendf(nil, "return %d", i)); err != nil {
			t.Fatal(err)
		}
	}
	if vm.Find([]byte(first.SHA)) != nil || vm.Find([]byte(strings.ToUpper(loaded.SHA))) != loaded {
		t.Error("the oldest script of EVAL should go, and that of SCRIPT LOAD stay")
	}
	vm.loadedSize = maxLoaded
	if _, err := vm.Load([]byte("return 'more'")); err == nil {
		t.Error("a full cache takes another script")
	}
	vm.Flush()
	if vm.Find([]byte(loaded.SHA)) != nil {
		t.Error("a script outlives Flush")
	}
}

func FuzzScript(f *testing.F) {
	for _, r := range recordings(f) {
		f.Add(r.source)
	}
	var vm VM
	f.Fuzz(func(t *testing.T, source string) {
		if strings.Contains(source, "'reply'") {
			return
		}
		reply := eval(&vm, source, true, Limits{20 * time.Millisecond, 32 << 20})
		if _, err := resp.NewReader(strings.NewReader(reply)).Read(); err != nil && !strings.Contains(reply, "SHA") {
			t.Errorf("%q: %v", reply, err)
		}
	})
}

// Go's runtime errors are caught like Lua's, so only their text gives them away.
func FuzzLibraries(f *testing.F) {
	f.Add(`{"a": [1, "\u00e9"]}`, "^(%b{})%f[%z]()[^a-c%]]-%1?$", "%1%-5.2s%q")
	var vm VM
	script, _ := vm.Load([]byte(`
		local s, pattern, template = unpack(ARGV)
		return {{pcall(string.find, s, pattern)}, {pcall(string.gsub, s, pattern, template)}, {pcall(s:gmatch(pattern))},
			{pcall(string.format, template, s, 1.5)}, {pcall(cjson.decode, s)}, cjson.decode(cjson.encode(s)) == s or error('changed')}`))
	f.Fuzz(func(t *testing.T, s, pattern, template string) {
		var out resp.Writer
		args := [][]byte{[]byte(s), []byte(pattern), []byte(template)}
		err := vm.Run(&out, script, Request{Args: args, Server: &fakeServer{}, Limits: Limits{time.Second, 32 << 20}})
		if err != nil && !strings.Contains(err.Error(), "Script stopped") || strings.Contains(string(out.Buf), "runtime error") {
			t.Errorf("%q, %v", out.Buf, err)
		}
	})
}

func BenchmarkRun(b *testing.B) {
	for name, source := range map[string]string{
		"release": "if redis.call('echo', KEYS[1]) == ARGV[1] then return redis.call('ping') end return 0",
		"loop":    "local n = 0 for i = 1, 1000 do n = n + i * 2 end return n",
		"walk":    "local n = 0 for _, v in ipairs(redis.call('reply', '*100\\r\\n' .. ('$4\\r\\nitem\\r\\n'):rep(100))) do n = n + #v end return n",
		"calls":   "for i = 1, 1000 do redis.call('echo', 'item:' .. i) end",
	} {
		b.Run(name, func(b *testing.B) {
			var vm VM
			var out resp.Writer
			script, _ := vm.Load([]byte(source))
			words := [][]byte{[]byte("lock")}
			request := Request{words, words, &fakeServer{}, roomy}
			b.ReportAllocs()
			for b.Loop() {
				out.Buf = out.Buf[:0]
				if err := vm.Run(&out, script, request); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
