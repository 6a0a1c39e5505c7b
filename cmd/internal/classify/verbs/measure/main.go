// Command measure scores the name rule against tools that their authors have
// labelled. It takes a file with one JSON object a line, and prints the figures.
// Usage:
//
//	go run ./cmd/internal/classify/verbs/measure [-misses] [-half 1|2] PATH.jsonl
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"

	"toolcount/cmd/internal/classify/verbs"
	"toolcount/cmd/internal/diag"
)

func main() {
	listMisses := flag.Bool("misses", false, "list each tool that the rule gets wrong")
	half := flag.Int("half", 0, "score only half `1|2` of the servers, split by a hash of their names")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run ./cmd/internal/classify/verbs/measure [-misses] [-half 1|2] PATH.jsonl")
		flag.PrintDefaults()
	}
	flag.Parse()
	path := flag.Arg(0)
	if path != "" {
		_ = flag.CommandLine.Parse(flag.Args()[1:]) // flags may follow the path; a bad one exits
	}
	if path == "" || flag.NArg() > 0 || *half < 0 || *half > 2 {
		flag.Usage()
		os.Exit(2)
	}
	if err := measure(path, *half, *listMisses); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func measure(path string, half int, listMisses bool) error {
	var diags diag.List
	rule := verbs.Load(nil, "", &diags)
	if diags.Failed() {
		return errors.New(diags.Sorted()[0].String())
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	servers, err := readServers(file, path)
	if err != nil {
		return err
	}
	result := scoreServers(rule, servers, half)
	if listMisses {
		for _, miss := range result.misses {
			fmt.Println(miss)
		}
	}
	fmt.Print(result)
	return nil
}
