// Package web gives all of Stumper's pages one look. A page is one file that opens from
// a disk, with no network.
package web

import (
	"embed"
	"html/template"
	"io"
	"strings"
)

var (
	//go:embed frame.html
	frame string
	//go:embed look.css
	look string
	//go:embed common.js
	common string
	//go:embed lists.js
	lists string
	//go:embed address.js
	address string
)

// Layout is the project's own part of a page. Nothing of a user's may be in it.
type Layout struct {
	// Body is a template, which gets the page's data. It may use the templates of frame.html.
	Body  string
	Style string
	// Script, if any, finds the data in the constant page, and may use the scripts of this package.
	Script string
}

// Join gives the text of some embedded files in a folder, one after another. It panics if one is missing.
func Join(files embed.FS, folder string, names ...string) string {
	var joined strings.Builder
	for _, name := range names {
		data, err := files.ReadFile(folder + "/" + name)
		if err != nil {
			panic(err)
		}
		joined.Write(data)
	}
	return joined.String()
}

// Write writes a page. The title and all of the data stay text.
func Write[Data any](w io.Writer, l Layout, title string, data Data) error {
	t, err := template.New("frame").Parse(frame)
	if err == nil {
		_, err = t.New("body").Parse(l.Body)
	}
	if err != nil {
		return err
	}
	filling := struct {
		Title  string
		Data   Data
		Style  template.CSS
		Script template.JS
	}{Title: title, Data: data, Style: template.CSS(look + l.Style)}
	if l.Script != "" {
		filling.Script = template.JS(common + lists + address + l.Script)
	}
	return t.Execute(w, filling)
}
