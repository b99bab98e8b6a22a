package api_test

import (
	"fmt"
	"go/types"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// TestNoZeroValuePanics writes a program that names every exported function and type,
// and runs it. The program, testdata/zero, calls each with zero values.
func TestNoZeroValuePanics(t *testing.T) {
	imports := map[string]bool{}
	var list strings.Builder
	for _, o := range exported(t) {
		name := o.Pkg().Name() + "." + o.Name()
		signature, isFunc := o.Type().(*types.Signature)
		_, isType := o.(*types.TypeName)
		switch {
		case isFunc && signature.TypeParams() == nil:
			fmt.Fprintf(&list, "%q: reflect.ValueOf(%s),\n", name, name)
		case isType && !types.IsInterface(o.Type()):
			fmt.Fprintf(&list, "%q: reflect.ValueOf(new(%s)),\n", name, name)
		default:
			continue
		}
		imports[fmt.Sprintf("%q", o.Pkg().Path())] = true
	}
	source := fmt.Sprintf("package main\nimport (\n\"reflect\"\n%s\n)\nvar names = map[string]reflect.Value{\n%s}\n",
		strings.Join(slices.Sorted(maps.Keys(imports)), "\n"), list.String())

	dir := t.TempDir()
	names, main := filepath.Join(dir, "names.go"), filepath.Join(dir, "main.go")
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", "zero"))); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(names, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command("go", "run", main, names, t.TempDir()).CombinedOutput(); err != nil {
		t.Errorf("%v:\n%s", err, out)
	}
}
