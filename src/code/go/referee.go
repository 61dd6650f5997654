//go:build ignore

// Lists the entities of Go sources as go/parser sees them. ../compiler-process.ts describes its input and output.
//
// It shares no logic with the handler, so that their agreement means something. It must build with Go 1.18.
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
	"runtime"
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

// extractor walks the tree of one file.
type extractor struct {
	file     *token.File
	code     []byte              // the source, comments blanked
	members  map[string][]string // enum members by type name
	entities []*entity
}

// text is a range of the code, with one space for each run of white space and comments.
func (x *extractor) text(from, to token.Pos) string {
	code := string(x.code[x.file.Offset(from):x.file.Offset(to)])
	// strings.Fields would also split at Unicode's spaces, which a literal may hold.
	isSpace := func(r rune) bool { return strings.ContainsRune(space, r) }
	return strings.Join(strings.FieldsFunc(code, isSpace), " ")
}

// line ignores //line directives.
func (x *extractor) line(pos token.Pos) int {
	return x.file.PositionFor(pos, false).Line
}

// shorten cuts a signature that has too many code points. The ellipsis counts as one of them.
func shorten(signature string) string {
	count, cut := 0, 0
	for offset := range signature {
		count++
		if count == signatureLength {
			cut = offset
		} else if count > signatureLength {
			return signature[:cut] + "…"
		}
	}
	return signature
}

// add lists an entity, unless it or its parent is named _. The caller may fill it in either way.
func (x *extractor) add(name, kind, parent string, node ast.Node, signature string, doc *ast.CommentGroup) *entity {
	e := &entity{
		Name: name, EntityType: kind, QualifiedName: name, Signature: shorten(signature),
		LineStart: x.line(node.Pos()), LineEnd: x.line(node.End() - 1),
		// A nil slice would be written as null.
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
		// go/parser leaves this error to the type checker.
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

func usesIota(decl *ast.GenDecl) bool {
	found := false
	ast.Inspect(decl, func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok && name.Name == "iota" {
			found = true
		}
		return !found
	})
	return found
}

// collectMembers files the constants of a declaration under the name of their type.
func (x *extractor) collectMembers(decl *ast.GenDecl) {
	typeName := ""
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		// A spec that is names alone repeats the one before it.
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

// placeOf gives the node whose lines a spec's entities have, and their comment. A lone spec has those of its
// keyword, while in a group each has its own.
func placeOf(decl *ast.GenDecl, spec ast.Spec, ownDoc *ast.CommentGroup) (ast.Node, *ast.CommentGroup) {
	if decl.Lparen.IsValid() {
		return spec, ownDoc
	}
	return decl, decl.Doc
}

// specSignature is the keyword, and the spec up to end.
func (x *extractor) specSignature(decl *ast.GenDecl, spec ast.Spec, end token.Pos) string {
	return decl.Tok.String() + " " + x.text(spec.Pos(), end)
}

func (x *extractor) valueSpec(decl *ast.GenDecl, spec *ast.ValueSpec) {
	node, doc := placeOf(decl, spec, spec.Doc)
	signature := x.specSignature(decl, spec, spec.End())
	for _, name := range spec.Names {
		x.add(name.Name, "module_variable", "", node, signature, doc)
	}
}

func (x *extractor) typeSpec(decl *ast.GenDecl, spec *ast.TypeSpec) {
	node, doc := placeOf(decl, spec, spec.Doc)
	addType := func(kind string, signatureEnd token.Pos) *entity {
		return x.add(spec.Name.Name, kind, "", node, x.specSignature(decl, spec, signatureEnd), doc)
	}
	switch body := spec.Type.(type) {
	case *ast.StructType:
		x.structFields(addType("class", body.Fields.Opening), body)
	case *ast.InterfaceType:
		x.interfaceElements(addType("interface", body.Methods.Opening), body)
	default:
		if members := x.members[spec.Name.Name]; members != nil {
			addType("enum", spec.End()).EnumMembers = members
		} else {
			addType("type_alias", spec.End())
		}
	}
}

// structFields makes the embedded fields, which have no name, the owner's bases.
func (x *extractor) structFields(owner *entity, body *ast.StructType) {
	for _, field := range body.Fields.List {
		if len(field.Names) == 0 {
			owner.BaseClasses = append(owner.BaseClasses, x.text(field.Type.Pos(), field.Type.End()))
		}
	}
}

// interfaceElements lists the methods, and makes each element that is one type's name a base. A union is neither.
func (x *extractor) interfaceElements(owner *entity, body *ast.InterfaceType) {
	for _, field := range body.Methods.List {
		text := x.text(field.Pos(), field.End())
		switch element := field.Type.(type) {
		case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr, *ast.IndexListExpr:
			owner.BaseClasses = append(owner.BaseClasses, text)
		case *ast.FuncType:
			// Without a name, it is a function type that stands as a constraint.
			if len(field.Names) > 0 {
				method := x.add(field.Names[0].Name, "method", owner.Name, field, text, field.Doc)
				method.Parameters = parameters(element)
			}
		}
	}
}

// specs lists what a const, var or type declaration declares. An import declares nothing.
func (x *extractor) specs(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			x.valueSpec(decl, spec)
		case *ast.TypeSpec:
			x.typeSpec(decl, spec)
		}
	}
}

// blankComments overwrites each comment with spaces, so that a text leaves it out and no position moves.
func (x *extractor) blankComments(groups []*ast.CommentGroup) {
	for _, group := range groups {
		for _, comment := range group.List {
			copy(x.code[x.file.Offset(comment.Pos()):], strings.Repeat(" ", len(comment.Text)))
		}
	}
}

func extract(source []byte) ([]*entity, error) {
	files := token.NewFileSet()
	tree, err := parser.ParseFile(files, "", source, parser.ParseComments|parser.SkipObjectResolution)
	if list, ok := err.(scanner.ErrorList); ok {
		// The error's own line would follow any //line directive.
		line := 1 + strings.Count(string(source[:list[0].Pos.Offset]), "\n")
		return nil, fmt.Errorf("line %d: %s", line, list[0].Msg)
	} else if err != nil {
		return nil, err
	}
	x := extractor{file: files.File(tree.Pos()), code: source, members: map[string][]string{}, entities: []*entity{}}
	x.blankComments(tree.Comments)
	// The members of enums come first, since a type's constants may stand after it.
	for _, decl := range tree.Decls {
		if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.CONST && usesIota(decl) {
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
			x.specs(decl)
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
	fmt.Println("ready Go", strings.TrimPrefix(runtime.Version(), "go"))
	for {
		var length int
		var extension string
		// The end of the input ends the program.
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
