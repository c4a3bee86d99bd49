package lua

import (
	"errors"
	"fmt"
	"strings"

	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"
)

// The compiler cannot be stopped, and its time is quadratic in the depth of an
// expression and in the number of constants. Each function takes it 20 KB.
const (
	maxSource       = 256 << 10
	maxSyntaxLevels = 500
	maxConstants    = 8192
	maxFunctions    = 1024
)

const chunkName = "user_script"

// A Script is a compiled script.
type Script struct {
	SHA string

	// A first line such as "#!lua flags=no-writes" declares whether it writes.
	Declared, ReadOnly bool

	proto    *glua.FunctionProto
	function *glua.LFunction
	size     int
	loaded   bool
}

func compileScript(source string) (*Script, error) {
	script := &Script{}
	if strings.HasPrefix(source, "#!") {
		end := strings.IndexByte(source, '\n')
		if end < 0 {
			return nil, errors.New("ERR Invalid script shebang")
		}
		if err := script.readShebang(source[:end]); err != nil {
			return nil, err
		}
		source = source[end:]
	}
	proto, err := compile(source, chunkName)
	if err != nil {
		return nil, fmt.Errorf("ERR Error compiling script (new function): %w", err)
	}
	script.proto = proto
	return script, nil
}

func (s *Script) readShebang(line string) error {
	words := strings.Fields(line)
	if words[0] != "#!lua" {
		return fmt.Errorf("ERR Unexpected engine in script shebang: %s", words[0])
	}
	s.Declared = true
	for _, option := range words[1:] {
		flags, ok := strings.CutPrefix(option, "flags=")
		if !ok {
			return fmt.Errorf("ERR Unknown lua shebang option: %s", option)
		}
		for flag := range strings.SplitSeq(flags, ",") {
			switch flag {
			case "no-writes":
				s.ReadOnly = true
			case "", "allow-oom", "allow-stale", "no-cluster", "allow-cross-slot-keys":
			default:
				return fmt.Errorf("ERR Unexpected flag in script shebang: %s", flag)
			}
		}
	}
	return nil
}

func compile(source, name string) (proto *glua.FunctionProto, err error) {
	if len(source) > maxSource {
		return nil, fmt.Errorf("%s: the script is longer than %d KB", name, maxSource>>10)
	}
	defer func() {
		if raised := recover(); raised != nil {
			proto, err = nil, fmt.Errorf("%s:%v", name, raised)
		}
	}()
	chunk, err := parse.Parse(strings.NewReader(source), name)
	if err != nil {
		return nil, syntaxError(err, source, name)
	}
	r := rewriter{constants: map[string]bool{}}
	r.block(chunk)
	proto, err = glua.Compile(chunk, name)
	if err != nil {
		return nil, syntaxError(err, source, name)
	}
	proto.IsVarArg &^= glua.VarArgNeedsArg // Lua gives a main chunk no "arg" table
	return proto, nil
}

// syntaxError puts one of gopher-lua's errors in Lua's form.
func syntaxError(err error, source, name string) error {
	if e, ok := errors.AsType[*glua.CompileError](err); ok {
		return fmt.Errorf("%s:%d: %s", name, e.Line, e.Message)
	}
	e, ok := errors.AsType[*parse.Error](err)
	if !ok {
		return fmt.Errorf("%s: %w", name, err)
	}
	line, token, message := e.Pos.Line, e.Token, e.Message
	if line == parse.EOF {
		line, token = strings.Count(source, "\n")+1, "<eof>"
	}
	switch message {
	case "syntax error", "parse error", "Invalid token":
		message = "unexpected symbol"
	case "unterminated string":
		message = "unfinished string"
	}
	return fmt.Errorf("%s:%d: %s near '%s'", name, line, message, token)
}
