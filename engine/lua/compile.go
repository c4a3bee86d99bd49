package lua

import (
	"errors"
	"fmt"
	"strings"

	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// The compiler cannot be stopped, and its time is quadratic in the depth of an
// expression and in the number of constants.
const (
	maxSource       = 256 << 10
	maxSyntaxLevels = 500
	maxConstants    = 8192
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

// The globals that stand in for two operators. No script can shadow these names.
const (
	concatName = "(concat)"
	lengthName = "(length)"
)

// A rewriter turns the operators .. and # into calls. The first must ask the
// meter before it allocates, and the second must see past maxArray. It also
// panics at a chunk that would take too long to compile.
type rewriter struct {
	depth     int
	constants map[string]bool
}

func (r *rewriter) enter(node ast.PositionHolder) {
	if r.depth++; r.depth > maxSyntaxLevels {
		panic(fmt.Sprintf("%d: chunk has too many syntax levels", node.Line()))
	}
}

func (r *rewriter) constant(node ast.PositionHolder, value string) {
	if r.constants[value] = true; len(r.constants) > maxConstants {
		panic(fmt.Sprintf("%d: the script has more than %d different names and constants", node.Line(), maxConstants))
	}
}

func (r *rewriter) block(stmts []ast.Stmt) {
	for _, stmt := range stmts {
		r.enter(stmt)
		r.stmt(stmt)
		r.depth--
	}
}

func (r *rewriter) stmt(stmt ast.Stmt) {
	switch s := stmt.(type) {
	case *ast.AssignStmt:
		r.list(s.Lhs)
		r.list(s.Rhs)
	case *ast.LocalAssignStmt:
		r.list(s.Exprs)
	case *ast.FuncCallStmt:
		r.exprs(&s.Expr)
	case *ast.DoBlockStmt:
		r.block(s.Stmts)
	case *ast.WhileStmt:
		r.exprs(&s.Condition)
		r.block(s.Stmts)
	case *ast.RepeatStmt:
		r.exprs(&s.Condition)
		r.block(s.Stmts)
	case *ast.IfStmt:
		r.exprs(&s.Condition)
		r.block(s.Then)
		r.block(s.Else)
	case *ast.NumberForStmt:
		r.exprs(&s.Init, &s.Limit, &s.Step)
		r.block(s.Stmts)
	case *ast.GenericForStmt:
		r.list(s.Exprs)
		r.block(s.Stmts)
	case *ast.FuncDefStmt:
		r.exprs(&s.Name.Func, &s.Name.Receiver)
		r.block(s.Func.Stmts)
	case *ast.ReturnStmt:
		r.list(s.Exprs)
	}
}

func (r *rewriter) list(exprs []ast.Expr) {
	for i := range exprs {
		r.exprs(&exprs[i])
	}
}

func (r *rewriter) exprs(places ...*ast.Expr) {
	for _, place := range places {
		if *place != nil {
			r.enter(*place)
			*place = r.expr(*place)
			r.depth--
		}
	}
}

func (r *rewriter) expr(expr ast.Expr) ast.Expr {
	switch e := expr.(type) {
	case *ast.StringConcatOpExpr:
		return r.call(concatName, e, operands(e))
	case *ast.UnaryLenOpExpr:
		return r.call(lengthName, e, []ast.Expr{e.Expr})
	case *ast.NumberExpr:
		if strings.Trim(e.Value, "0123456789") == "" {
			e.Value += ".0" // gopher-lua would read 010 as octal
		}
		r.constant(e, e.Value)
	case *ast.StringExpr:
		r.constant(e, e.Value)
	case *ast.IdentExpr:
		r.constant(e, e.Value)
	case *ast.AttrGetExpr:
		r.exprs(&e.Object, &e.Key)
	case *ast.TableExpr:
		for _, field := range e.Fields {
			r.exprs(&field.Key, &field.Value)
		}
	case *ast.FuncCallExpr:
		r.constant(e, e.Method)
		r.exprs(&e.Func, &e.Receiver)
		r.list(e.Args)
	case *ast.LogicalOpExpr:
		r.exprs(&e.Lhs, &e.Rhs)
	case *ast.RelationalOpExpr:
		r.exprs(&e.Lhs, &e.Rhs)
	case *ast.ArithmeticOpExpr:
		r.exprs(&e.Lhs, &e.Rhs)
	case *ast.UnaryMinusOpExpr:
		r.exprs(&e.Expr)
	case *ast.UnaryNotOpExpr:
		r.exprs(&e.Expr)
	case *ast.FunctionExpr:
		r.block(e.Stmts)
	}
	return expr
}

// operands flattens a .. b .. c, which groups to the right.
func operands(e *ast.StringConcatOpExpr) (list []ast.Expr) {
	for {
		list = append(list, e.Lhs)
		next, ok := e.Rhs.(*ast.StringConcatOpExpr)
		if !ok {
			return append(list, e.Rhs)
		}
		e = next
	}
}

// call builds (name(args)) in place of an operator.
func (r *rewriter) call(name string, operator ast.Expr, args []ast.Expr) ast.Expr {
	r.list(args)
	switch last := args[len(args)-1].(type) { // an operand is one value
	case *ast.FuncCallExpr:
		last.AdjustRet = true
	case *ast.Comma3Expr:
		last.AdjustRet = true
	}
	call := &ast.FuncCallExpr{Func: &ast.IdentExpr{Value: name}, Args: args, AdjustRet: true}
	for _, node := range []ast.Expr{call, call.Func} {
		node.SetLine(operator.Line())
		node.SetLastLine(operator.LastLine())
	}
	return call
}
