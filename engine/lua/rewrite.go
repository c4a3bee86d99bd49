package lua

import (
	"fmt"
	"strings"

	"github.com/yuin/gopher-lua/ast"
)

// The globals that the rewriter calls. No script can shadow these names.
const (
	concatName   = "(concat)"
	lengthName   = "(length)"
	forValueName = "(for)"
	fillName     = "(fill)"
)

// A rewriter replaces what gopher-lua would do wrong or without limit:
//
//	a .. b        asks the meter before it allocates
//	#t            sees past maxArray
//	for i = a, b  reads strings as numbers, since ARGV holds strings
//
// It also panics at a chunk that would take too long to compile.
type rewriter struct {
	depth, functions int
	constants        map[string]bool
}

func (r *rewriter) enter(node ast.PositionHolder) {
	r.depth++
	if r.depth > maxSyntaxLevels {
		panic(fmt.Sprintf("%d: chunk has too many syntax levels", node.Line()))
	}
}

func (r *rewriter) constant(node ast.PositionHolder, value string) {
	r.constants[value] = true
	if len(r.constants) > maxConstants {
		panic(fmt.Sprintf("%d: the script has more than %d different names and constants", node.Line(), maxConstants))
	}
}

func (r *rewriter) block(stmts []ast.Stmt) {
	for i, stmt := range stmts {
		r.enter(stmt)
		functions := r.functions
		r.stmt(stmt)
		stmts[i] = workAround(stmt, r.functions > functions)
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
		r.forValue(&s.Init, "initial value")
		r.forValue(&s.Limit, "limit")
		r.forValue(&s.Step, "step")
		r.block(s.Stmts)
	case *ast.GenericForStmt:
		r.list(s.Exprs)
		r.block(s.Stmts)
	case *ast.FuncDefStmt:
		r.exprs(&s.Name.Func, &s.Name.Receiver)
		r.function(s.Func)
	case *ast.GotoStmt: // Lua 5.1 has no goto, and reads this as an assignment
		panic(fmt.Sprintf("%d: '=' expected near '%s'", s.Line(), s.Label))
	case *ast.ReturnStmt:
		r.list(s.Exprs)
	}
}

// placed gives a new node the lines of the one that it stands for.
func placed[Node ast.PositionHolder](node Node, at ast.PositionHolder) Node {
	node.SetLine(at.Line())
	node.SetLastLine(at.LastLine())
	return node
}

func (r *rewriter) function(f *ast.FunctionExpr) {
	r.functions++
	if r.functions > maxFunctions {
		panic(fmt.Sprintf("%d: the script has more than %d functions", f.Line(), maxFunctions))
	}
	r.block(f.Stmts)
}

func (r *rewriter) forValue(place *ast.Expr, role string) {
	switch e := (*place).(type) {
	case nil, *ast.NumberExpr, *ast.UnaryLenOpExpr:
		r.exprs(place)
	default:
		*place = r.call(forValueName, e, []ast.Expr{e, &ast.StringExpr{Value: role}})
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
		return workAroundTable(e)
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
		r.function(e)
	}
	return expr
}

// keepFirstResult puts an expression in parentheses.
func keepFirstResult(expr ast.Expr) {
	switch e := expr.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = true
	case *ast.Comma3Expr:
		e.AdjustRet = true
	}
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
	keepFirstResult(args[len(args)-1])
	return newCall(name, operator, args)
}

func newCall(name string, operator ast.Expr, args []ast.Expr) ast.Expr {
	function := placed(&ast.IdentExpr{Value: name}, operator)
	return placed(&ast.FuncCallExpr{Func: function, Args: args, AdjustRet: true}, operator)
}
