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
  tags?: string[];
  unrecorded: string[];
}

/** What js/allow/<id>.js holds, which cmd/internal/allow/script.go writes. */
interface ServerSettings {
  name: string;
  lacksTools: boolean;
  apps: Record<string, [text: string, outcome: AppOutcome]>;
}

interface AppOutcome {
  counts: [allowed: number, blocked: number, unblocked: number];
  facts: string[];
  blocksUnknown?: boolean;
  leftOut?: Record<string, string[]>;
}

interface Window {
  toolcountSettings: Map<string, ServerSettings>;
  toolcountIndex: { servers: IndexedServer[]; later: IndexedServer[]; verdicts: Facets[]; writeHints: string[] };
  echarts: typeof import("echarts");
}
