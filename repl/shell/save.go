package shell

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"strings"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/save"
	"prevlen/repl/script"
)

func (r *runner) save(ctx context.Context, c *call) error {
	if !c.at.Typed {
		return lang.Errorf(":save works only at the prompt, so that replaying a script never writes to disk")
	}
	if r.options.Files == nil {
		return errNoFiles
	}
	name, pattern := c.args[0], "*"
	if len(c.args) == 2 {
		pattern = c.args[1]
	}
	var summary save.Summary
	err := r.options.Files.Create(r.options.Files.Resolve("", name), c.has("--force"), func(file io.Writer) (err error) {
		summary, err = save.Write(ctx, r.backend, file, pattern)
		return err
	})
	switch {
	case errors.Is(err, fs.ErrExist):
		return lang.Errorf("%s exists; add --force to replace it", name)
	case err != nil:
		return lang.Errorf("nothing was saved to %s: %w", name, cause(err))
	}
	r.remark(c.at, lang.Plural(summary.Keys, "(saved %d key to %s)", "(saved %d keys to %s)", summary.Keys, resp.Text(name)))
	if keys := summary.Skipped; keys.Count > 0 {
		r.remark(c.at, lang.Plural(keys.Count, "(%d key was left out, since prevlen lacks its type: %s)",
			"(%d keys were left out, since prevlen lacks their types: %s)", keys.Count, listed(keys)))
	}
	if keys := summary.Changed; keys.Count > 0 {
		r.remark(c.at, lang.Plural(keys.Count, "(%d key changed while it was read, so its copy may be inexact: %s)",
			"(%d keys changed while they were read, so their copies may be inexact: %s)", keys.Count, listed(keys)))
	}
	if keys := summary.FieldTTLs; keys.Count > 0 {
		r.remark(c.at, lang.Sprintf("(prevlen lacks lifetimes for hash fields, so these were saved without them: %s)", listed(keys)))
	}
	if summary.OneNode {
		r.remark(c.at, lang.Sprintf("(the server is one node of a cluster, and only its own keys were saved)"))
	}
	return nil
}

func listed(keys save.Keys) string {
	list := strings.Join(keys.First, ", ")
	if keys.Count > len(keys.First) {
		list += ", ..."
	}
	return list
}

// restoreSetting applies a setting that :save recorded.
func (r *runner) restoreSetting(ctx context.Context, at Place, line string) error {
	name, value := script.ParseSetting(line)
	if name == save.Encodings { // the first line of a saved file
		r.backend.Loading(true)
		if r.options.KeepEncodings {
			return nil
		}
	}
	if err := save.Restore(ctx, r.backend, name, value); err != nil {
		return r.complain(at, err)
	}
	return r.drain()
}
