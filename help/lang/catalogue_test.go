package lang_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"prevlen/help/lang"
	"prevlen/help/lang/langtest"
)

// keyArgument says which argument of each function is the catalogue's key.
var keyArgument = map[string]int{"Sprintf": 0, "Errorf": 0, "Text": 0, "Mark": 0, "Plural": 2}

// notInSource names the files whose sentences are checked by the packages that hold them.
var notInSource = map[string]bool{"commands": true, "topics": true, "lessons": true}

func TestEverySentenceIsTranslated(t *testing.T) {
	sentences := sentencesByPackage(t)
	for _, name := range catalogueNames(t) {
		if sentences[name] == nil && !notInSource[name] {
			t.Errorf("zh/%s.json belongs to no package that says anything", name)
		}
	}
	for name := range sentences {
		t.Run(name, func(t *testing.T) { langtest.Check(t, name, sentences[name]) })
	}
}

func TestASentenceHasOneTranslation(t *testing.T) {
	langtest.Speak(t, lang.Chinese)
	for _, name := range catalogueNames(t) {
		for english, chinese := range langtest.Read(t, name) {
			if got := lang.Text(english); got != chinese {
				t.Errorf("%q is %q in zh/%s.json, and %q in another file", english, chinese, name, got)
			}
		}
	}
}

func catalogueNames(t *testing.T) (names []string) {
	entries, err := lang.Catalogue.ReadDir("zh")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		names = append(names, strings.TrimSuffix(entry.Name(), ".json"))
	}
	return names
}

func sentencesByPackage(t *testing.T) map[string][]string {
	sentences, files := map[string][]string{}, token.NewFileSet()
	err := filepath.WalkDir("../..", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != "../.." && entry.Name()[0] == '.' {
			return fs.SkipDir
		}
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			function, key := langCall(node)
			if sentence, ok := literal(key); ok {
				sentences[file.Name.Name] = append(sentences[file.Name.Name], sentence)
			} else if key != nil && function != "Text" {
				t.Errorf("%s: lang.%s needs a literal sentence", files.Position(key.Pos()), function)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return sentences
}

func langCall(node ast.Node) (function string, key ast.Expr) {
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return "", nil
	}
	selector, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return "", nil
	}
	at, translates := keyArgument[selector.Sel.Name]
	if pkg, ok := selector.X.(*ast.Ident); !ok || pkg.Name != "lang" || !translates {
		return "", nil
	}
	return selector.Sel.Name, call.Args[at]
}

// literal evaluates a string literal, or a sum of them.
func literal(expr ast.Expr) (string, bool) {
	switch expr := expr.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(expr.Value)
		return text, err == nil
	case *ast.BinaryExpr:
		left, leftOK := literal(expr.X)
		right, rightOK := literal(expr.Y)
		return left + right, leftOK && rightOK
	}
	return "", false
}
