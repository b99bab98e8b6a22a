// Package web gives all of Stumper's pages one look. A page is one file that opens from
// a disk, with no network.
package web

import (
	_ "embed" // for the frame
	"html/template"
	"io"
)

var (
	//go:embed frame.html
	frame string
	//go:embed look.css
	look string
	//go:embed common.js
	common string
	//go:embed address.js
	address string
)

// Policy is the Content-Security-Policy for a server of these pages. It lets no other page frame them.
const Policy = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; " +
	"img-src 'self' data:; connect-src 'self'; frame-ancestors 'none'"

// Layout is the project's own part of a page. Nothing of a user's may be in it.
type Layout struct {
	// Body is a template, which gets the page's data.
	Body  string
	Style string
	// Script, if any, finds the data in the constant page, and may use common.js and address.js.
	Script string
}

// Write writes a page. The title and all of the data stay text.
func Write[Data any](w io.Writer, l Layout, title string, data Data) error {
	t, err := template.New("frame").Parse(frame + `{{define "body"}}` + l.Body + `{{end}}`)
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
		filling.Script = template.JS(common + address + l.Script)
	}
	return t.Execute(w, filling)
}
