// Package web is the shell and the lessons as the browser page drives them. The
// page sends Requests, and shows the Updates that come back. It is in page/, the
// program that runs in its worker is in worker/, and build/ makes one file of them.
package web

import "prevlen/repl/lesson"

// A Request is something that the person at the page did. page/messages.d.ts
// declares the same fields.
type Request struct {
	Do   string `json:"do"`
	Text string `json:"text"`
	Data []byte `json:"-"` // of a file, whose name is Text

	// Every request says how the page looks.
	Language       string `json:"language"`
	Columns        int    `json:"columns"`
	PictureColumns int    `json:"pictureColumns"`

	Progress map[string]lesson.Progress `json:"progress"` // what the browser has stored
}

// An Update is something for the page to show. A request ends with one that is Done.
type Update struct {
	Done   bool    `json:"done,omitzero"`
	Clear  bool    `json:"clear,omitzero"` // empty the transcript first
	Blocks []Block `json:"blocks,omitzero"`
	State  *State  `json:"state,omitzero"`
	Menus  *Menus  `json:"menus,omitzero"`

	Typing   *Typing                    `json:"typing,omitzero"`
	History  string                     `json:"history,omitzero"` // a line that may be kept
	Script   *string                    `json:"script,omitzero"`  // for a link
	Download *Download                  `json:"download,omitzero"`
	Progress map[string]lesson.Progress `json:"progress,omitzero"` // to store
}

// A Block is a part of the transcript.
type Block struct {
	Kind string `json:"kind"` // a class in page.css
	Text string `json:"text"`
	SVG  string `json:"svg,omitzero"`  // drawn in place of the text
	More string `json:"more,omitzero"` // the label of Rest
	Rest string `json:"rest,omitzero"` // the lines that are folded away
}

// State is all that surrounds the transcript.
type State struct {
	Prompt  string `json:"prompt"`
	Offer   string `json:"offer"`   // what Enter would do in a lesson
	Lesson  string `json:"lesson"`  // its name, or a file's
	Version string `json:"version"` // of the storage

	Keys    []string `json:"keys"` // escaped; a request names one by its index
	Key     int      `json:"key"`  // the one that is drawn, or -1
	Plain   bool     `json:"plain"`
	Picture Block    `json:"picture"`
}

// Menus holds the page's own words, in the chosen language.
type Menus struct {
	Labels   map[string]string `json:"labels"`
	Lessons  []Choice          `json:"lessons"`
	Versions []Choice          `json:"versions"`
}

// A Choice is an item of a menu.
type Choice struct {
	Value string `json:"value"`
	Label string `json:"label"`
}

// Typing is help with the line that is being typed.
type Typing struct {
	Head      string   `json:"head"`      // the line up to the cursor, as it was sent
	Completed string   `json:"completed"` // what replaces it
	Choices   []string `json:"choices"`
	Hint      string   `json:"hint"`
}

// A Download is a file for the browser to save.
type Download struct {
	Name string `json:"name"`
	Text string `json:"text"`
}
