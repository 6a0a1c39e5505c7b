// Keeps the language switch's addresses at the reader's position and filters,
// so that they also hold when a link is copied or opened in a new tab.
{
  const links = [...document.querySelectorAll(".languages a")];
  const places = [...document.querySelectorAll("main :is(h2, h3, h4, h5, h6, .chart, .entry)[id]")];

  /** @param {Element} element */
  const topOf = (element) => element.getBoundingClientRect().top;

  /** The address's fragment while its target is on screen, and otherwise that of the section or chart being read. */
  const currentFragment = () => {
    const target = location.hash ? document.querySelector(":target") : null;
    if (target && topOf(target) >= 0 && topOf(target) < innerHeight) return location.hash;
    const section = scrollY > 0 && places.filter((place) => topOf(place) < innerHeight / 3).pop();
    if (section) return `#${section.id}`;
    return target ? "" : location.hash;
  };

  const update = () => {
    const address = { search: location.search, hash: currentFragment() };
    for (const link of links) Object.assign(link, address);
  };

  for (const type of ["scroll", "pageshow", "hashchange", "popstate", "addresschange"]) addEventListener(type, update);
  // A project's own script may change the address without saying so.
  for (const link of links) for (const type of ["pointerdown", "focus", "click"]) link.addEventListener(type, update);
  update();
}
