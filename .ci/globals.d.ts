/** A server in js/explorer-index.js, which cmd/internal/render/explorerindex.go writes. */
interface IndexedServer {
  id: string;
  name: string;
  inferred: boolean;
  checked: string;
  sets: string[];
  names: string[];
  descriptions: string[];
  verdicts: number[];
  groups: Record<number, string | undefined>;
  anchors: Record<number, string | undefined>;
}

/** The values of each filter that a verdict matches. */
interface Facets {
  class: string;
  basis: string[];
  deletes: string[];
  hints: string[];
  unrecorded: string[];
}

/** One app in js/allow/<id>.js, which cmd/internal/allow/script.go writes. */
interface AppSettings {
  text: string;
  facts: Record<string, string[] | null>;
}

interface Window {
  toolcountFacts?: { key: string; text: string; lang: string; effect?: boolean }[];
  toolcountSettings?: Record<string, AppSettings | undefined>;
  toolcountIndex: { servers: IndexedServer[]; later: IndexedServer[]; verdicts: Facets[]; writeHints: string[] };
  echarts: typeof import("echarts");
}
