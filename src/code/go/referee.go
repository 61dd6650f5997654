//go:build ignore

// Lists the entities of Go sources as go/parser sees them. ../compiler-process.ts describes its input and output.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"io"
	"log"
	"os"
	"strings"
)

const (
	space           = " \t\n\f\v"
	signatureLength = 200
)

type entity struct {
	Name          string   `json:"name"`
	EntityType    string   `json:"entity_type"`
	QualifiedName string   `json:"qualified_name"`
	LineStart     int      `json:"line_start"`
	LineEnd       int      `json:"line_end"`
	Signature     string   `json:"signature"`
	Docstring     *string  `json:"docstring"`
	ParentClass   *string  `json:"parent_class"`
	Decorators    []string `json:"decorators"`
	BaseClasses   []string `json:"base_classes"`
	Parameters    []string `json:"parameters"`
	IsAsync       bool     `json:"is_async"`
	IsStatic      bool     `json:"is_static"`
	EnumMembers   []string `json:"enum_members"`
}

type extractor struct {
	file     *token.File
	code     []byte              // the source, comments blanked
	members  map[string][]string // enum members by type name
	entities []*entity
}

func (x *extractor) text(from, to token.Pos) string {
	code := string(x.code[x.file.Offset(from):x.file.Offset(to)])
	return strings.Join(strings.FieldsFunc(code, func(r rune) bool { return strings.ContainsRune(space, r) }), " ")
}

// line ignores //line directives.
func (x *extractor) line(pos token.Pos) int {
	return x.file.PositionFor(pos, false).Line
}

func shorten(signature string) string {
	count, cut := 0, 0
	for offset := range signature {
		if count++; count == signatureLength {
			cut = offset
		} else if count > signatureLength {
			return signature[:cut] + "…"
		}
	}
	return signature
}

// add lists an entity, unless it or its parent is named _.
func (x *extractor) add(name, kind, parent string, node ast.Node, signature string, doc *ast.CommentGroup) *entity {
	e := &entity{
		Name: name, EntityType: kind, QualifiedName: name, Signature: shorten(signature),
		LineStart: x.line(node.Pos()), LineEnd: x.line(node.End() - 1),
		Decorators: []string{}, BaseClasses: []string{}, Parameters: []string{}, EnumMembers: []string{},
	}
	if parent != "" {
		e.ParentClass, e.QualifiedName = &parent, parent+"."+name
	}
	if text := strings.Trim(doc.Text(), space); text != "" {
		e.Docstring = &text
	}
	if name != "_" && parent != "_" {
		x.entities = append(x.entities, e)
	}
	return e
}

func parameters(function *ast.FuncType) []string {
	names := []string{}
	for _, field := range function.Params.List {
		for _, name := range field.Names {
			names = append(names, name.Name)
		}
	}
	return names
}

// receiverName is the T of T, *T, (T) and T[…], or "".
func receiverName(expr ast.Expr) string {
	switch t := expr.(type) {
	case *ast.Ident:
		return t.Name
	case *ast.StarExpr:
		return receiverName(t.X)
	case *ast.ParenExpr:
		return receiverName(t.X)
	case *ast.IndexExpr:
		return receiverName(t.X)
	case *ast.IndexListExpr:
		return receiverName(t.X)
	}
	return ""
}

func (x *extractor) function(decl *ast.FuncDecl) error {
	kind, parent := "function", ""
	if decl.Recv != nil {
		if decl.Recv.NumFields() == 1 {
			kind, parent = "method", receiverName(decl.Recv.List[0].Type)
		}
		if parent == "" {
			return fmt.Errorf("line %d: invalid receiver of %s", x.line(decl.Pos()), decl.Name.Name)
		}
	}
	signature := x.text(decl.Pos(), decl.Type.End())
	x.add(decl.Name.Name, kind, parent, decl, signature, decl.Doc).Parameters = parameters(decl.Type)
	return nil
}

// constType is the plain type name that a const spec states or converts its one value to, or "".
func constType(spec *ast.ValueSpec) string {
	expr := spec.Type
	if expr == nil && len(spec.Values) == 1 {
		if call, ok := spec.Values[0].(*ast.CallExpr); ok {
			expr = call.Fun
		}
	}
	if name, ok := expr.(*ast.Ident); ok {
		return name.Name
	}
	return ""
}

func (x *extractor) collectMembers(decl *ast.GenDecl) {
	usesIota := false
	ast.Inspect(decl, func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok && name.Name == "iota" {
			usesIota = true
		}
		return !usesIota
	})
	if !usesIota {
		return
	}
	typeName := ""
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		if spec.Type != nil || len(spec.Values) > 0 {
			typeName = constType(spec)
		}
		for _, name := range spec.Names {
			if name.Name != "_" {
				x.members[typeName] = append(x.members[typeName], name.Name)
			}
		}
	}
}

func (x *extractor) spec(decl *ast.GenDecl, spec ast.Spec, ownDoc *ast.CommentGroup) {
	node, doc := ast.Node(decl), decl.Doc
	if decl.Lparen.IsValid() {
		node, doc = spec, ownDoc
	}
	signatureTo := func(end token.Pos) string { return decl.Tok.String() + " " + x.text(spec.Pos(), end) }
	if values, ok := spec.(*ast.ValueSpec); ok {
		signature := signatureTo(spec.End())
		for _, name := range values.Names {
			x.add(name.Name, "module_variable", "", node, signature, doc)
		}
		return
	}
	name := spec.(*ast.TypeSpec).Name
	add := func(kind string, signatureEnd token.Pos) *entity {
		return x.add(name.Name, kind, "", node, signatureTo(signatureEnd), doc)
	}
	switch t := spec.(*ast.TypeSpec).Type.(type) {
	case *ast.StructType:
		e := add("class", t.Fields.Opening)
		for _, field := range t.Fields.List {
			if len(field.Names) == 0 {
				e.BaseClasses = append(e.BaseClasses, x.text(field.Type.Pos(), field.Type.End()))
			}
		}
	case *ast.InterfaceType:
		e := add("interface", t.Methods.Opening)
		for _, field := range t.Methods.List {
			text := x.text(field.Pos(), field.End())
			switch element := field.Type.(type) {
			case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr, *ast.IndexListExpr:
				e.BaseClasses = append(e.BaseClasses, text)
			case *ast.FuncType:
				if len(field.Names) > 0 {
					x.add(field.Names[0].Name, "method", name.Name, field, text, field.Doc).Parameters = parameters(element)
				}
			}
		}
	default:
		if members := x.members[name.Name]; members != nil {
			add("enum", spec.End()).EnumMembers = members
		} else {
			add("type_alias", spec.End())
		}
	}
}

func extract(source []byte) ([]*entity, error) {
	files := token.NewFileSet()
	tree, err := parser.ParseFile(files, "", source, parser.ParseComments|parser.SkipObjectResolution)
	if list, ok := err.(scanner.ErrorList); ok {
		line := 1 + strings.Count(string(source[:list[0].Pos.Offset]), "\n")
		return nil, fmt.Errorf("line %d: %s", line, list[0].Msg)
	} else if err != nil {
		return nil, err
	}
	x := extractor{file: files.File(tree.Pos()), code: source, members: map[string][]string{}, entities: []*entity{}}
	for _, group := range tree.Comments {
		for _, comment := range group.List {
			copy(x.code[x.file.Offset(comment.Pos()):], strings.Repeat(" ", len(comment.Text)))
		}
	}
	for _, decl := range tree.Decls {
		if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.CONST {
			x.collectMembers(decl)
		}
	}
	for _, decl := range tree.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if err := x.function(decl); err != nil {
				return nil, err
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.ValueSpec:
					x.spec(decl, spec, spec.Doc)
				case *ast.TypeSpec:
					x.spec(decl, spec, spec.Doc)
				}
			}
		}
	}
	return x.entities, nil
}

func answer(source []byte) map[string]any {
	entities, err := extract(source)
	if err == nil {
		return map[string]any{"entities": entities}
	}
	code := "syntax-error"
	if strings.Contains(err.Error(), "exceeded max nesting depth") {
		code = "too-deep"
	}
	return map[string]any{"problem": map[string]string{"code": code, "message": err.Error()}}
}

func main() {
	in, out := bufio.NewReader(os.Stdin), json.NewEncoder(os.Stdout)
	fmt.Println("ready")
	for {
		var length int
		var extension string
		if _, err := fmt.Fscanln(in, &length, &extension); err != nil {
			return
		}
		source := make([]byte, length)
		if _, err := io.ReadFull(in, source); err != nil {
			return
		}
		if err := out.Encode(answer(source)); err != nil {
			log.Fatal(err)
		}
	}
}
