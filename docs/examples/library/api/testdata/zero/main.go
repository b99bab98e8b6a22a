// Command zero calls every function and method in names with zero values, in the folder
// that it is given, and fails if any panics.
package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"time"

	"github.com/stumper/stumper/kind/all"
)

// documented are the panics that math/big has too.
var documented = map[string]bool{"fold.NewRat": true, "fold.Rat.Div": true}

var calls, panics int

func main() {
	if err := os.Chdir(os.Args[1]); err != nil {
		panic(err)
	}
	for _, k := range all.Kinds() {
		names[string(k.Describe().Name)] = reflect.ValueOf(k)
	}
	for name, value := range names {
		if value.Kind() == reflect.Func {
			call(name, value)
		}
		for i := range value.NumMethod() {
			call(name+"."+value.Type().Method(i).Name, value.Method(i))
		}
	}
	if panics > 0 || calls < 100 {
		fmt.Println(panics, "of", calls, "calls panicked")
		os.Exit(1)
	}
}

// call hands over the emptiest value that Go's own libraries would take.
func call(name string, f reflect.Value) {
	defer func() {
		if cause := recover(); cause != nil && !documented[name] {
			fmt.Println(name, "panics:", cause)
			panics++
		}
	}()
	ctx, cancel := context.WithTimeout(context.Background(), 100*time.Millisecond)
	defer cancel()
	empty := map[reflect.Type]reflect.Value{
		reflect.TypeFor[context.Context](): reflect.ValueOf(ctx),
		reflect.TypeFor[io.Reader]():       reflect.ValueOf(strings.NewReader("")),
		reflect.TypeFor[io.Writer]():       reflect.ValueOf(io.Discard),
		reflect.TypeFor[*rand.Rand]():      reflect.ValueOf(rand.New(rand.NewPCG(0, 0))),
	}
	var args []reflect.Value
	for i := range f.Type().NumIn() {
		arg, isSpecial := empty[f.Type().In(i)]
		if !isSpecial {
			arg = reflect.Zero(f.Type().In(i))
		}
		args = append(args, arg)
	}
	calls++
	if f.Type().IsVariadic() {
		f.CallSlice(args)
	} else {
		f.Call(args)
	}
}
