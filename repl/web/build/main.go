// Command build writes the page as one file. Run it at the top of the project:
//
//	go run ./repl/web/build VERSION FILE
package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: build VERSION FILE")
	}
	script := strings.ReplaceAll(read("repl/web/page/page.js"), "\r\n", "\n") // as a browser reads it
	digest := sha256.Sum256([]byte(script))
	goroot := strings.TrimSpace(string(run("go", "env", "GOROOT")))
	page := strings.NewReplacer(
		"{{style}}", read("repl/web/page/page.css"),
		"{{script}}", script,
		"{{digest}}", base64.StdEncoding.EncodeToString(digest[:]),
		"{{worker}}", read(filepath.Join(goroot, "lib", "wasm", "wasm_exec.js"))+read("repl/web/page/worker.js"),
		"{{program}}", base64.StdEncoding.EncodeToString(compress(compile(os.Args[1]))),
	).Replace(read("repl/web/page/index.html"))
	must(os.MkdirAll(filepath.Dir(os.Args[2]), 0o755))
	must(os.WriteFile(os.Args[2], []byte(page), 0o644))
}

func compile(version string) string {
	folder, err := os.MkdirTemp("", "prevlen")
	must(err)
	defer os.RemoveAll(folder)
	program := filepath.Join(folder, "worker.wasm")
	must(errors.Join(os.Setenv("GOOS", "js"), os.Setenv("GOARCH", "wasm"), os.Setenv("CGO_ENABLED", "0")))
	run("go", "build", "-trimpath", "-ldflags", "-s -w -X main.version="+version, "-o", program, "./repl/web/worker")
	return read(program)
}

func compress(data string) []byte {
	var packed bytes.Buffer
	writer, err := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	must(err)
	_, err = writer.Write([]byte(data))
	must(errors.Join(err, writer.Close()))
	return packed.Bytes()
}

func run(name string, args ...string) []byte {
	command := exec.Command(name, args...)
	command.Stderr = os.Stderr
	output, err := command.Output()
	must(err)
	return output
}

func read(path string) string {
	data, err := os.ReadFile(path)
	must(err)
	return string(data)
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
