// Package api_test holds Stumper's exported API to what an outside module needs of it.
package api_test

import (
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/stumper/stumper"

// exported returns every exported name of the public packages.
func exported(t *testing.T) []types.Object {
	t.Helper()
	listed, err := exec.Command("go",
		"list", "-export", "-deps", "-f", "{{.ImportPath}}={{.Export}}", module+"/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	var paths []string
	for line := range strings.Lines(string(listed)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), "=")
		files[path] = file
		if strings.HasPrefix(path, module) && !strings.Contains(path, "/internal/") && !strings.Contains(path, "/cmd/") {
			paths = append(paths, path)
		}
	}
	open := func(path string) (io.ReadCloser, error) { return os.Open(files[path]) }
	loader := importer.ForCompiler(token.NewFileSet(), "gc", open)
	var objects []types.Object
	for _, path := range paths {
		p, err := loader.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range slices.DeleteFunc(p.Scope().Names(), func(name string) bool { return !token.IsExported(name) }) {
			objects = append(objects, p.Scope().Lookup(name))
		}
	}
	return objects
}

// methodsOf returns the exported methods of a type and of a pointer to it.
func methodsOf(t types.Type) (methods []*types.Func) {
	if !types.IsInterface(t) {
		t = types.NewPointer(t)
	}
	for m := range types.NewMethodSet(t).Methods() {
		if m.Obj().Exported() {
			methods = append(methods, m.Obj().(*types.Func))
		}
	}
	return methods
}

// partsOf returns the types that a user of t meets.
func partsOf(t types.Type) (parts []types.Type) {
	switch t := t.(type) {
	case *types.Named:
		parts = append(parts, t.Underlying())
		for _, m := range methodsOf(t) {
			parts = append(parts, m.Type())
		}
	case *types.Struct:
		for field := range t.Fields() {
			if field.Exported() {
				parts = append(parts, field.Type())
			}
		}
	case *types.Signature:
		for _, v := range slices.Concat(slices.Collect(t.Params().Variables()), slices.Collect(t.Results().Variables())) {
			parts = append(parts, v.Type())
		}
	case *types.Map:
		parts = append(parts, t.Key(), t.Elem())
	case interface{ Elem() types.Type }:
		parts = append(parts, t.Elem())
	}
	return parts
}

func TestEveryTypeOfASignatureCanBeNamed(t *testing.T) {
	objects := exported(t)
	hasName := map[types.Type]bool{}
	for _, o := range objects {
		if _, isType := o.(*types.TypeName); isType {
			hasName[types.Unalias(o.Type())] = true
		}
	}
	seen := map[types.Type]bool{}
	var visit func(from types.Object, typ types.Type)
	visit = func(from types.Object, typ types.Type) {
		typ = types.Unalias(typ)
		named, isNamed := typ.(*types.Named)
		isOthers := isNamed && (named.Obj().Pkg() == nil || !strings.HasPrefix(named.Obj().Pkg().Path(), module))
		if seen[typ] || isOthers {
			return
		}
		seen[typ] = true
		if isNamed && !hasName[typ] {
			t.Errorf("%s.%s leads to %s, which has no public name", from.Pkg().Name(), from.Name(), typ)
		}
		for _, part := range partsOf(typ) {
			visit(from, part)
		}
	}
	for _, o := range objects {
		visit(o, o.Type())
	}
	if len(seen) < 100 {
		t.Errorf("only %d types were seen", len(seen))
	}
}
