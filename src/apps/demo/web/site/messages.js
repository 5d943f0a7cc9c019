// The box over the scene, for errors and for notes.

const box = /** @type {HTMLElement} */ (document.getElementById("message-box"));
const message = /** @type {HTMLElement} */ (document.getElementById("message"));

/**
 * Replaces what is shown. An empty text closes the box.
 * @param {string} error
 */
export function say(error) {
  message.textContent = error;
  box.classList.toggle("error", error !== "");
  box.hidden = error === "";
}

/**
 * Adds a line to what is shown.
 * @param {string} text
 * @param {"error" | "note"} kind
 */
export function sayToo(text, kind) {
  if (text !== "") {
    message.textContent = `${message.textContent}\n${text}`.trim();
    box.classList.toggle("error", kind === "error" || box.classList.contains("error"));
    box.hidden = false;
  }
}

document.getElementById("close")?.addEventListener("click", () => say(""));
