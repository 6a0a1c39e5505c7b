// Forwards from the root page to the reader's language, or to the report's only one.
(() => {
  const links = [...document.querySelectorAll("a")].filter(({ hreflang }) => hreflang);

  /**
   * Fills in the likely script and region, so that zh-TW is zh-Hant-TW. Both written forms of Norwegian count as "no".
   * @param {string} code
   */
  function withLikelySubtags(code) {
    try {
      return new Intl.Locale(code.replace(/^n[bn]\b/i, "no")).maximize();
    } catch {
      return undefined; // A browser may be set to a malformed code.
    }
  }

  /** @param {string} code */
  function linkFor(code) {
    const wanted = withLikelySubtags(code);
    /** @param {("language" | "script" | "region")[]} parts */
    const linkMatching = (...parts) => links.find(({ hreflang }) => parts.every((part) => withLikelySubtags(hreflang)?.[part] === wanted?.[part]));
    const exact = links.find(({ hreflang }) => hreflang === code.replace(/^(n[bn])-.*/, "$1"));
    return wanted && (exact ?? linkMatching("language", "script", "region") ?? linkMatching("language", "script") ?? linkMatching("language"));
  }

  const hasOneLanguage = links.every(({ hreflang }) => hreflang === links[0].hreflang);
  const link = hasOneLanguage ? links[0] : navigator.languages.map(linkFor).find(Boolean);
  if (link) location.replace(link.href);
})();
