// Part of 404.html where no base URL says where the site's root is: looks for it, from the top down.
(async () => {
  if (!location.protocol.startsWith("http")) return;
  let folder = location.origin;
  for (const part of location.pathname.split("/").slice(0, -1)) {
    folder += folder.endsWith("/") ? `${part}/` : "/";
    if ((await fetch(`${folder}data/datapackage.json`, { method: "HEAD" })).ok) {
      for (const link of document.links) link.href = folder + link.getAttribute("href");
      return;
    }
  }
})();
