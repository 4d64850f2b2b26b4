// Shows what the preview has to say of this page. Faults stay dismissed until they change.

const dismissedKey = `sitegen-dismissed ${location.pathname}`;
const holder = Object.assign(document.createElement("div"), { id: "sitegen-notices", lang: "en" });
const status = document.createElement("template");
let shownFaults = "";

/** @param {boolean} dismissed */
function setDismissed(dismissed) {
  holder.querySelector("#sitegen-faults")?.toggleAttribute("hidden", dismissed);
  holder.querySelector("#sitegen-recall")?.toggleAttribute("hidden", !dismissed);
  sessionStorage.setItem(dismissedKey, dismissed ? shownFaults : "");
}

/** @param {string} html */
export function showNotices(html) {
  status.innerHTML = html;
  const computing = status.content.getElementById("sitegen-computing");
  computing?.remove();
  // The faults are left alone while only the clock moves, so that their text can be selected.
  if (status.innerHTML !== shownFaults) {
    shownFaults = status.innerHTML;
    holder.replaceChildren(status.content);
    setDismissed(sessionStorage.getItem(dismissedKey) === shownFaults);
  }
  holder.querySelector("#sitegen-computing")?.remove();
  if (computing) holder.prepend(computing);
}

holder.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLButtonElement) setDismissed(target.id !== "sitegen-recall");
});
addEventListener("keydown", ({ key }) => key === "Escape" && setDismissed(true));
document.body.append(holder);
