// Conveniences only: every page works without this file.

// Turns a search box into a combobox that suggests matches while people type.
function suggestWhileTyping(input, number) {
  const list = Object.assign(document.createElement("div"), {
    className: "suggestions", id: `suggestions-${number}`, hidden: true,
  });
  list.setAttribute("role", "listbox");
  list.setAttribute("aria-label", input.getAttribute("aria-label") ?? input.labels[0].textContent);
  input.after(list);
  input.setAttribute("role", "combobox");
  input.setAttribute("aria-autocomplete", "list");
  input.setAttribute("aria-controls", list.id);
  let chosen = -1, timer, request;

  function choose(index) {
    chosen = index;
    [...list.children].forEach((option, at) => {
      option.id = `${list.id}-${at}`;
      option.setAttribute("aria-selected", at === index);
    });
    input.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
  }

  function show(html) {
    list.innerHTML = html;
    list.hidden = !list.children.length;
    input.setAttribute("aria-expanded", !list.hidden);
    choose(-1);
  }

  function cancel() {
    clearTimeout(timer);
    request?.abort();
  }

  function close() {
    cancel();
    show("");
  }

  async function load() {
    request = new AbortController();
    const address = `${input.dataset.suggest}?${new URLSearchParams(new FormData(input.form))}`;
    try {
      const reply = await fetch(address, { signal: request.signal, redirect: "error" });
      show(reply.ok ? await reply.text() : "");
    } catch {
      // Overtaken by the next key, offline, or asked to sign in. Enter still searches.
    }
  }

  input.addEventListener("input", () => {
    cancel();
    choose(-1);
    timer = setTimeout(load, 120);
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const stops = list.children.length + 1; // The box itself is one.
    if (list.hidden) return;
    if (step) choose(((chosen + 1 + step + stops) % stops) - 1);
    else if (event.key === "Enter" && chosen >= 0) list.children[chosen].click();
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  });
  input.addEventListener("blur", close);
  list.addEventListener("mousedown", (event) => event.preventDefault()); // A click must not blur.
  close();
}

function closeMenus(event) {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (event.key ? event.key === "Escape" : !menu.contains(event.target)) menu.open = false;
  }
}

// Sends a form without leaving the page, and takes its button from the page that comes back.
async function sendInPlace(event) {
  const form = event.target, button = event.submitter;
  if (!button?.hasAttribute("data-in-place")) return;
  event.preventDefault();
  try {
    const reply = await fetch(button.formAction, { method: "POST", body: new FormData(form, button) });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const fresh = page.getElementById(button.id);
    if (!fresh) throw new Error("The reply has something else to say.");
    button.replaceWith(fresh);
    fresh.focus();
  } catch {
    // Sending it again does no harm, and shows what happened.
    button.removeAttribute("data-in-place");
    form.requestSubmit(button);
  }
}

// The server copes with a double click, but would answer both: "thank you", then "done already".
function ignoreSecondClick(event) {
  const form = event.target;
  if (event.defaultPrevented || !form.matches("[method=post]")) return;
  if (event.timeStamp - form.dataset.sentAt < 1000) event.preventDefault();
  else form.dataset.sentAt = event.timeStamp;
}

// Browsers offer the clipboard only to https pages. Elsewhere the text is copied by hand.
function offerToCopy(button) {
  const box = document.getElementById(button.dataset.copy), label = button.textContent;
  box.addEventListener("focus", () => box.select());
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(box.value);
    button.textContent = button.dataset.done;
    setTimeout(() => (button.textContent = label), 2000);
  });
}

document.querySelectorAll("[data-copy]").forEach(offerToCopy);
document.addEventListener("submit", sendInPlace);
document.addEventListener("submit", ignoreSecondClick);
document.querySelectorAll("[data-suggest]").forEach(suggestWhileTyping);
document.addEventListener("click", closeMenus);
document.addEventListener("keydown", closeMenus);
