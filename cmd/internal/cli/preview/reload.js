// Reloads the page when the preview has a newer version.
(() => {
  const { version, events = "" } = document.currentScript?.dataset ?? {};
  /** @type {EventSource | undefined} */
  let stream;

  // A browser allows few connections to one host, so a hidden tab gives its own up.
  function listen() {
    stream?.close();
    if (document.hidden) return;
    stream = new EventSource(events);
    stream.addEventListener("message", ({ data }) => data === version || location.reload());
  }
  document.addEventListener("visibilitychange", listen);
  listen();
})();
