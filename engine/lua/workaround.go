package lua

import (
	"fmt"
	"slices"
	"strconv"

	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// gopher-lua 1.1.2 compiles some code wrong. This file puts it in forms
// that it compiles right.

func workAround(stmt ast.Stmt, hasClosures bool) ast.Stmt {
	switch s := stmt.(type) {
	case *ast.AssignStmt:
		return assignThroughLocals(s)
	case *ast.LocalAssignStmt:
		// Only "local function f" has a last line. With a second name,
		// "local f = function" is not taken for it, and so cannot see itself.
		if hasClosures && s.LastLine() == 0 {
			declare(s)
		}
	case *ast.WhileStmt:
		s.Stmts = append(loopPrologue(s, hasClosures), s.Stmts...)
	case *ast.RepeatStmt:
		s.Stmts = append(loopPrologue(s, hasClosures), s.Stmts...)
	case *ast.NumberForStmt:
		if hasClosures { // it does not loop by a jump
			s.Stmts = append(loopPrologue(s, hasClosures), s.Stmts...)
		}
	case *ast.GenericForStmt:
		s.Stmts = append(loopPrologue(s, hasClosures), s.Stmts...)
		return iterateThroughLocals(s)
	}
	return stmt
}

// loopPrologue declares a variable, so that the body does not start with a jump,
// as "if false" would. A jump back to a jump lands anywhere. In a loop with
// closures it also captures the variable, or break would leave theirs open.
func loopPrologue(loop ast.Stmt, hasClosures bool) []ast.Stmt {
	locals := placed(&ast.LocalAssignStmt{}, loop)
	variable := declare(locals)
	if hasClosures {
		capture := placed(&ast.ReturnStmt{Exprs: []ast.Expr{variable}}, loop)
		locals.Exprs = []ast.Expr{placed(&ast.FunctionExpr{ParList: &ast.ParList{}, Stmts: []ast.Stmt{capture}}, loop)}
	}
	return []ast.Stmt{locals}
}

// assignThroughLocals computes the values in new variables. gopher-lua builds
// each in the very variable that is assigned, so that a, b = b, a loses one.
//
//	a, t[i] = x, y    do local v0, v1, v2, v3 = t, i, x, y; v0[v1] = v3; a = v2 end
func assignThroughLocals(s *ast.AssignStmt) ast.Stmt {
	_, toField := s.Lhs[0].(*ast.AttrGetExpr)
	_, isArithmetic := s.Rhs[0].(*ast.ArithmeticOpExpr)
	if len(s.Lhs) == 1 && len(s.Rhs) == 1 && (toField || isArithmetic) {
		return s
	}
	locals := placed(&ast.LocalAssignStmt{}, s)
	for _, target := range s.Lhs {
		if field, ok := target.(*ast.AttrGetExpr); ok {
			locals.Exprs = append(locals.Exprs, field.Object, field.Key)
			field.Object, field.Key = declare(locals), declare(locals)
		}
	}
	locals.Exprs = append(locals.Exprs, s.Rhs...)
	var stmts []ast.Stmt
	for _, target := range s.Lhs {
		stmts = append(stmts, placed(&ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{declare(locals)}}, s))
	}
	stmts = append(stmts, locals)
	slices.Reverse(stmts) // Lua assigns from the right
	return placed(&ast.DoBlockStmt{Stmts: stmts}, s)
}

// iterateThroughLocals gives a loop all its three values. In "for k in next, t"
// gopher-lua leaves the third as it finds it.
func iterateThroughLocals(s *ast.GenericForStmt) ast.Stmt {
	locals := placed(&ast.LocalAssignStmt{Exprs: s.Exprs}, s)
	s.Exprs = []ast.Expr{declare(locals), declare(locals), declare(locals)}
	return placed(&ast.DoBlockStmt{Stmts: []ast.Stmt{locals, s}}, s)
}

// maxFields is where a table constructor starts to lose items.
const maxFields = 25000

// workAroundTable mends {1, k = f()}, which also appends the result, and
// {1, ..., 50, f()}, which overwrites the first of each 50.
func workAroundTable(e *ast.TableExpr) ast.Expr {
	if len(e.Fields) > maxFields {
		panic(fmt.Sprintf("%d: a table is written with more than %d fields", e.Line(), maxFields))
	}
	items := 0
	for _, field := range e.Fields {
		if field.Key == nil {
			items++
		} else {
			keepFirstResult(field.Value)
		}
	}
	last := len(e.Fields) - 1
	if items == 1 || items%glua.FieldsPerFlush != 1 || e.Fields[last].Key != nil {
		return e
	}
	args := []ast.Expr{e, &ast.NumberExpr{Value: strconv.Itoa(items)}, e.Fields[last].Value}
	e.Fields = e.Fields[:last]
	return newCall(fillName, e, args)
}

// fillTable stores the arguments after the second in the first, from that index on.
func fillTable(f frame) int {
	for i := 3; i <= f.GetTop(); i++ {
		f.table().RawSetInt(f.int(2)+i-3, f.Get(i))
	}
	return f.results(f.Get(1))
}

// declare adds a variable that no script can name.
func declare(locals *ast.LocalAssignStmt) ast.Expr {
	name := fmt.Sprintf("(%d)", len(locals.Names))
	locals.Names = append(locals.Names, name)
	return placed(&ast.IdentExpr{Value: name}, locals)
}
