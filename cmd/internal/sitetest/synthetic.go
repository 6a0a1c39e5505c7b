package sitetest

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

var (
	readVerbs  = strings.Fields("get list fetch search find download")
	writeVerbs = strings.Fields("create update move send start delete")
	nouns      = strings.Fields("account board card contact draft event invoice member report ticket")
)

// AddServers adds synthetic servers, which are not counted, and take the three
// methods in turn. The same arguments give the same files.
func (p *Project) AddServers(servers, toolsEach int) {
	p.t.Helper()
	for i := range servers {
		p.Write(fmt.Sprintf("data/servers/synthetic-%04d.toml", i), synthetic(i, toolsEach))
	}
}

func synthetic(number, tools int) string {
	random := rand.New(rand.NewPCG(uint64(number), 0))
	pick := func(words []string) string { return words[random.IntN(len(words))] }
	method := []string{"annotations", "groups", "verbs"}[number%3]

	var text strings.Builder
	fmt.Fprintf(&text, "name = \"Synthetic %04d\"\nmethod = %q\nchecked = 2026-10-28\ncounted = false\n", number, method)
	if method == "groups" {
		text.WriteString("[groups]\nread = \"read\"\nwrite = \"write\"\n")
	}
	for i := range tools {
		class, verb, noun := "read", pick(readVerbs), pick(nouns)
		if random.IntN(2) == 0 {
			class, verb = "write", pick(writeVerbs)
		}
		fmt.Fprintf(&text, "\n[[tools]]\nname = \"%s_%s_%d\"\ndescription = \"Lets you %s the %s of a given %s\"\n",
			verb, noun, i, verb, noun, pick(nouns))
		switch method {
		case "annotations":
			fmt.Fprintf(&text, "readOnlyHint = %t\n", class == "read")
		case "groups":
			fmt.Fprintf(&text, "group = %q\n", class)
		}
	}
	return text.String()
}
