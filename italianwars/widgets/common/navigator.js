// The browser's half of the application: links between pages, typing, and a dead kernel.
const PAGES = ["Desk", "Orders", "Charts", "Analysis"];
const PAUSE = 300; // ms after the last key, when what is typed goes to the kernel
const BEAT = 2000; // ms between two questions whether the kernel is there
const served = document.body.hasAttribute("data-voila");

function pageOf(address) {
  const url = new URL(address, location.href);
  const go = PAGES.find((name) => url.pathname.endsWith(`/${name.toLowerCase()}.ipynb`));
  return go && { go, power: url.searchParams.get("power") ?? "" };
}

// A box sends its text at a pause, and always before whatever the GM does next.
function sendTyping(on) {
  let box, timer;
  const flush = () => {
    const typed = box;
    box = null;
    typed?.dispatchEvent(new Event("change", { bubbles: true }));
  };
  on("input", ({ target }) => {
    if (!target.matches("textarea, [type=text], [type=password]")) return;
    if (box !== target) flush();
    box = target;
    clearTimeout(timer);
    timer = setTimeout(flush, PAUSE);
  });
  on("change", ({ target }) => target === box || flush());
  on("click", flush);
  return flush;
}

function goneNotice() {
  const notice = document.createElement("div");
  notice.className = "iw-gone";
  notice.setAttribute("role", "alert");
  notice.textContent = "This page has lost touch with the program, and its buttons do nothing. " +
    "What you had entered or saved is safe. If you closed the program's window, open the Desk " +
    "again. Otherwise: ";
  const button = document.createElement("button");
  button.textContent = "Reconnect";
  button.onclick = () => location.reload();
  notice.append(button);
  return notice;
}

// A busy kernel does not answer either, so the server is asked which it is.
function watchKernel(model) {
  const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const notice = goneNotice();
  let unanswered = 0;
  model.on("msg:custom", () => { unanswered = 0; notice.remove(); });
  return setInterval(async () => {
    if (unanswered++) {
      const state = await fetch(`${config.baseUrl}api/kernels/${config.kernelId}`)
        .then((reply) => reply.json()).then((kernel) => kernel.execution_state, () => "gone");
      if (state === "busy") unanswered = Math.min(unanswered, 1);
      if (unanswered > 2) document.body.prepend(notice);
    }
    try { model.send({}); } catch { /* the next beat will say so */ }
  }, BEAT);
}

function render({ model, el }) {
  const ended = new AbortController();
  const on = (kind, listener) => document.addEventListener(kind, (event) => {
    if (el.closest(".iw-app")?.contains(event.target)) listener(event);
  }, { capture: true, signal: ended.signal });
  const flush = sendTyping(on);

  on("keydown", (event) => {  // Enter in a box presses the button beside it
    const entry = event.target.closest(".iw-entry");
    if (event.key !== "Enter" || event.repeat || !entry) return;
    flush();
    entry.nextElementSibling.click();
  });
  on("click", (event) => {
    const href = event.target.closest("a")?.getAttribute("href") ?? "/";
    const page = !href.includes("/") && pageOf(href);
    if (!page || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (served) history.pushState(null, "", href);
    model.send(page);
  });
  if (!served) return () => ended.abort();

  const follow = () => pageOf(location.href) && model.send(pageOf(location.href));
  globalThis.addEventListener("popstate", follow, { signal: ended.signal });
  if (pageOf(location.href)?.power) follow();
  model.on("change:page", () => { document.title = model.get("page"); });

  // The other pages are made one at a time, so that a click waits for one at most.
  const unmade = PAGES.filter((name) => name !== model.get("page"));
  const prepare = () => unmade.length && model.send({ prepare: unmade.shift() });
  model.on("msg:custom", (answered) => answered.prepare && prepare());
  setTimeout(prepare, PAUSE);
  const beat = watchKernel(model);
  return () => { ended.abort(); clearInterval(beat); };
}

export default { render };
