package main

import (
	"strings"
	"testing"

	"toolcount/cmd/internal/cli"
)

const (
	vaultFile    = "data/servers/vault.toml"
	vaultProfile = "name = \"Vault\"\nmethod = \"verbs\"\nchecked = 2026-11-01\ncounted = false\n"
)

func TestAllowFalseSurvivesImportsAndPromotion(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write(vaultFile, vaultProfile+tool("get_a")+tool("get_b")+tool("get_env", "allow = false", `reason = "Returns every secret."`))
	staysOff := func() {
		t.Helper()
		result := p.Run(allowCommand, "-for", "names", "vault")
		contains(t, result.Stdout, "get_a")
		lacks(t, result.Stdout, "get_env")
		contains(t, result.Stderr, "get_env (Returns every secret.)")
	}
	staysOff()
	exits(t, p.Build(), cli.Done)
	contains(t, readable(p.Read("site/en/servers/vault.html")), "Returns every secret.", "Left out by the editors, though read-only. get_env")
	row := readDownload(t, p, "tools.csv").where("name", "get_env")[0]
	if row["access"] != "read" || row["basis"] != "name" || row["allowed"] != "false" || row["withheld"] != "true" {
		t.Errorf("the download has %v", row)
	}

	exits(t, importText(p, "vault", "get_a\nget_b\n"), cli.Done)
	exits(t, importText(p, "vault", "get_a\nget_b\nget_env\n", "-snapshot", "-date", "2026-12-02"), cli.Done)
	staysOff()
	exits(t, p.Run(promoteCommand, "vault"), cli.Done)
	exits(t, importText(p, "vault", "get_a\nget_b\nget_c\nget_env\n", "-date", "2026-12-03"), cli.Done)
	staysOff()
	contains(t, p.Read(vaultFile), "allow       = false")
}

func TestPromotionKeepsTheDecisionsOfBothFiles(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write(vaultFile, vaultProfile+tool("env", `access = "read"`, `reason = "Only looks."`))
	p.Write("data/snapshots/vault/2026-11-02.toml",
		strings.Replace(vaultProfile, "11-01", "11-02", 1)+tool("get_a")+tool("env", "allow = false", `reason = "Has secrets."`))
	exits(t, p.Run(promoteCommand, "vault"), cli.Done)
	contains(t, strings.Join(strings.Fields(p.Read(vaultFile)), " "), `access = "read"`, "allow = false", `"Only looks. Has secrets."`)
}

func TestAllowTakesOnlyFalseWithAReason(t *testing.T) {
	t.Parallel()
	for line, message := range map[string]string{
		"allow = true":  `to vouch that it only reads, replace this line with access = "read"`,
		"allow = false": "has allow = false but no reason",
	} {
		p := englishOnly(t)
		p.Write(vaultFile, vaultProfile+tool("get_env", line))
		stopped(t, p, "vault.toml:7", message)
	}
}
