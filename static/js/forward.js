// Forwards from the root page to the reader's language, if the report has it.
(() => {
  const links = [...document.links].filter((link) => link instanceof HTMLAnchorElement);
  /** @param {string} code */
  const base = (code) => code.toLowerCase().split("-")[0];

  for (const wanted of navigator.languages) {
    const link =
      links.find(({ hreflang }) => hreflang.toLowerCase() === wanted.toLowerCase()) ??
      links.find(({ hreflang }) => base(hreflang) === base(wanted));
    if (link) {
      location.replace(link.href);
      return;
    }
  }
})();
