// Part of 404.html where no base URL says where the site's root is: looks for it, from the top down.
(async () => {
  if (!location.protocol.startsWith("http")) return;

  /**
   * Makes an address count from the root, and not from the folder of the missing page.
   * @param {Element} element
   * @param {string} name of the attribute
   * @param {string} root
   */
  function move(element, name, root) {
    const address = element.getAttribute(name) ?? "";
    const moved = new URL(address, root).href;
    if (element.localName === "a" || moved !== new URL(address, location.href).href) {
      element.setAttribute(name, moved);
      // A script element loads only once, so a new one takes its place.
      if (element.localName === "script") {
        const fresh = document.createElement("script");
        fresh.async = false;
        for (const attribute of element.attributes) fresh.setAttribute(attribute.name, attribute.value);
        element.replaceWith(fresh);
      }
    }
  }

  let folder = location.origin;
  for (const part of location.pathname.split("/").slice(0, -1)) {
    folder += folder.endsWith("/") ? `${part}/` : "/";
    if ((await fetch(`${folder}data/datapackage.json`, { method: "HEAD" })).ok) {
      for (const name of ["href", "src", "srcset"]) {
        for (const element of document.querySelectorAll(`[${name}]`)) move(element, name, folder);
      }
      return;
    }
  }
})();
