// Keeps the reader's place and filters across the language switch.
for (const link of document.querySelectorAll(".languages a")) {
  link.addEventListener("click", () => {
    if (link instanceof HTMLAnchorElement) Object.assign(link, { search: location.search, hash: location.hash });
  });
}
