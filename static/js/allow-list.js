// Shows the outcome and the settings for the server and the app that the reader chooses on allow.html.
// The page has the words, and js/allow/<id>.js has a server's numbers and settings.
{
  /** @param {string} selector */
  const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

  const choice = find("#allow-choice");
  const [server, app] = choice.querySelectorAll("select");
  const problem = find("#allow-problem");
  const text = find("#allow-settings pre");
  const button = find("#allow-settings button");
  const status = find("#allow-settings [role=status]");
  const storageKey = "toolcount-app";
  const numbers = new Intl.NumberFormat(document.documentElement.lang);

  const sections = [...find("#allow-apps").querySelectorAll("section")].map((element) => {
    const outcome = /** @type {HTMLElement} */ (element.querySelector(".allow-outcome"));
    const usual = { nodes: [...outcome.childNodes], leavesOpen: element.classList.contains("leaves-open") };
    return { id: element.dataset.app ?? "", element, outcome, usual };
  });

  window.toolcountSettings = new Map();

  /** @param {string} selector */
  const words = (selector) => /** @type {HTMLElement} */ (find(`#allow-words ${selector}`).cloneNode(true));

  /** @param {string} textContent */
  const code = (textContent) => Object.assign(document.createElement("code"), { textContent, dir: "ltr" });

  /** @param {AppOutcome} outcome */
  const describe = ({ counts, facts, leftOut = {} }) => {
    const sentences = document.createElement("p");
    sentences.append(...facts.map((key) => words(`[data-fact=${key}]`)));
    for (const [reason, names] of Object.entries(leftOut)) {
      const sentence = sentences.appendChild(words(`[data-fact=${reason}]`));
      sentence.append(...names.flatMap((name) => [code(name), " "]));
    }
    const table = words(".allow-counts");
    table.querySelectorAll("dd").forEach((cell, i) => (cell.textContent = numbers.format(counts[i])));
    if (counts[2] === 0) table.lastElementChild?.remove();
    return [sentences, table];
  };

  /** @param {ServerSettings | undefined} settings */
  const showApps = (settings) => {
    find("#allow-apps").classList.toggle("chosen", app.value !== "");
    for (const { id, element, outcome, usual } of sections) {
      const actual = settings?.apps[id][1];
      element.hidden = app.value ? id !== app.value : id === "names";
      element.classList.toggle("leaves-open", actual ? !actual.blocksUnknown : usual.leavesOpen);
      outcome.replaceChildren(...(actual ? describe(actual) : usual.nodes));
      element.querySelector(".allow-steps")?.toggleAttribute("hidden", actual?.facts[0] === "omitted");
      element.querySelector("h2 a")?.setAttribute("href", query(id));
    }
    for (const name of document.querySelectorAll("[data-name]")) name.textContent = settings?.name ?? "ID";
  };

  /** @param {ServerSettings | undefined} settings */
  const showMissing = (settings) => {
    const leaving = sections.filter(({ id }) => id !== "names" && !settings?.apps[id][1].blocksUnknown);
    find("#allow-lacks b").textContent = leaving.map(({ element }) => element.querySelector("h2")?.textContent).join(", ");
    find("#allow-lacks").hidden = !settings?.lacksTools;
  };

  const show = () => {
    const settings = window.toolcountSettings.get(server.value);
    showApps(settings);
    showMissing(settings);
    const [content, outcome] = settings?.apps[app.value] ?? [];
    text.textContent = content ?? "";
    status.textContent = "";
    find("#allow-settings").hidden = !outcome || outcome.facts[0] === "omitted";
    find("#allow-tools").hidden = !server.value;
    find("#allow-tools").setAttribute("href", `servers/${server.value}.html#allow-list`);
    find("#allow-command").textContent = `toolcount allow -for ${app.value || "APP"} ${server.value || "ID"}`;
  };

  /** @param {...(string | Node)} message */
  const report = (...message) => {
    problem.replaceChildren(...message);
    problem.hidden = message.length === 0;
  };

  // The first show() takes the last server's settings away, so that they are never copied for this one.
  const update = () => {
    const id = server.value;
    report();
    show();
    if (!id || window.toolcountSettings.has(id)) return;
    const done = () => {
      if (id !== server.value) return;
      show();
      if (!window.toolcountSettings.has(id)) report(problem.dataset.missing ?? "");
    };
    const script = { src: `../js/allow/${id}.js`, onload: done, onerror: done };
    document.head.append(Object.assign(document.createElement("script"), script));
  };

  /** @param {string} appID */
  const query = (appID) => {
    const pairs = Object.entries({ server: server.value, app: appID }).filter(([, value]) => value);
    return pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : "";
  };

  const keepInAddress = () => {
    history.replaceState(null, "", location.pathname + query(app.value));
    dispatchEvent(new Event("addresschange"));
  };

  /**
   * Reads the app that the reader chose last, or stores it. A browser may refuse storage.
   * @param {string} [id]
   */
  const lastApp = (id) => {
    try {
      if (id !== undefined) localStorage.setItem(storageKey, id);
      return localStorage.getItem(storageKey) ?? "";
    } catch {
      return "";
    }
  };

  /**
   * Chooses the option with that value or, if there is none, the first. It returns whether there is one.
   * @param {HTMLSelectElement} select
   * @param {string} value
   */
  const choose = (select, value) => {
    select.value = value.toLowerCase();
    const found = select.selectedIndex >= 0;
    if (!found) select.selectedIndex = 0;
    return found;
  };

  choice.addEventListener("change", (event) => {
    if (event.target === app) lastApp(app.value);
    keepInAddress();
    update();
  });

  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text.textContent ?? "");
      status.textContent = button.dataset.done ?? "";
    } catch {
      getSelection()?.selectAllChildren(text);
      status.textContent = button.dataset.failed ?? "";
    }
  });

  const asked = new URLSearchParams(location.search);
  const unknown = Object.entries({ server, app }).flatMap(([key, select]) => {
    const value = asked.get(key) ?? "";
    return choose(select, value) ? [] : [" ", code(value)];
  });
  if (!asked.has("app")) choose(app, lastApp());
  choice.hidden = false;
  update();
  if (unknown.length > 0) report(problem.dataset.unknown ?? "", ...unknown);
  else keepInAddress();
}
