// Modal dialogs. The world waits while one is open.
import { whenDownloaded } from "./content.js";
import { element } from "./elements.js";
import { reporting } from "./notices.js";
import { readTab, writeTab } from "./store.js";

/**
 * @typedef {object} Prompt
 * @property {string} title
 * @property {string} [hint]
 * @property {string} [text] what the field starts with; without it there is no field
 * @property {string} confirm
 * @property {boolean} [multiline]
 */

const dialog = element("prompt", HTMLDialogElement);
const line = element("prompt-line", HTMLInputElement);
const area = element("prompt-area", HTMLTextAreaElement);
const problem = element("prompt-error");

/** It has all input. An event's target would not show that, since a button that is disabled loses the focus. */
export const openDialog = () => [...document.querySelectorAll("dialog")].find(({ open }) => open);

/** @param {import("./engine.js").Engine} engine @param {HTMLDialogElement} modal */
export function showModal(engine, modal) {
  // Not at once: the C++ that asked for it may be in the middle of a frame.
  queueMicrotask(() => {
    engine.tell("release_all");
    engine.tell("set_dialog", true);
  });
  modal.onclose = () => engine.tell("set_dialog", openDialog() !== undefined);
  if (!modal.open) {
    modal.showModal();
  }
}

/** Selects from the place that a message names to the end of its line. @param {string} message */
function selectPlace(message) {
  const [, row, column] = (/line (\d+), column (\d+)/.exec(message) ?? []).map(Number);
  const lines = area.value.split("\n");
  if (row <= lines.length) {
    const lineStart = lines.slice(0, row - 1).reduce((sum, text) => sum + text.length + 1, 0);
    const before = [...lines[row - 1]].slice(0, column - 1).join("");
    area.setSelectionRange(lineStart + before.length, lineStart + lines[row - 1].length);
    area.scrollTop = (area.scrollHeight * (row - 3)) / lines.length;
  }
}

/**
 * Text that was typed and never accepted is kept for the next time that the question is asked. It comes back by itself
 * if the question starts from the same text, and otherwise by a button.
 * @param {HTMLInputElement | HTMLTextAreaElement} field holding the text that the question starts from
 * @param {string} key
 */
function keepTyping(field, key) {
  const original = field.value;
  const button = element("prompt-typed");
  /** @type {{ from: string, typed: string } | null} */
  const kept = JSON.parse(readTab(key) || "null");
  const keep = () => writeTab(key, field.value === original ? "" : JSON.stringify({ from: original, typed: field.value }));
  const label = () => {
    button.textContent = field.value === original ? "Bring back what I typed" : "Discard what I typed";
  };
  field.value = kept?.from === original ? kept.typed : original;
  field.oninput = () => {
    keep();
    button.hidden = true;
  };
  button.hidden = field.hidden || kept === null;
  button.onclick = () => {
    field.value = field.value === original ? (kept?.typed ?? "") : original;
    keep();
    label();
    field.focus();
  };
  label();
}

/**
 * `accept` may throw a `Refusal`, which is shown with the text kept for another try.
 * @param {import("./engine.js").Engine} engine
 * @param {Prompt} prompt
 * @param {(text: string) => void} accept
 */
export function showPrompt(engine, { title, hint = "", text, confirm, multiline = false }, accept) {
  const field = multiline ? area : line;
  element("prompt-title").textContent = title;
  element("prompt-hint").textContent = hint;
  element("prompt-confirm").textContent = confirm;
  problem.textContent = "";
  line.hidden = area.hidden = true;
  field.hidden = text === undefined;
  field.value = text ?? "";
  const typedKey = `typed.${title}`;
  keepTyping(field, typedKey);
  dialog.classList.toggle("roomy", field.value.split("\n").length > area.rows);
  area.setSelectionRange(0, 0);
  element("prompt-cancel").onclick = () => dialog.close();
  const form = element("prompt-form");
  const confirmButton = element("prompt-confirm", HTMLButtonElement);
  confirmButton.disabled = false;
  // By the time a download ends, this may have been cancelled, or another question asked in the same dialog.
  const isAsked = () => dialog.open && form.onsubmit === submit;
  const submit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const { value } = field;
    confirmButton.disabled = true;
    const attempt = () => {
      if (isAsked()) {
        accept(value);
        writeTab(typedKey, "");
      }
    };
    const showProblem = (/** @type {string} */ message) => {
      if (isAsked()) {
        problem.textContent = message;
        field.focus();
        selectPlace(message);
      }
    };
    await reporting(() => whenDownloaded(attempt).then(() => isAsked() && dialog.close()), showProblem);
    confirmButton.disabled &&= form.onsubmit !== submit;
  };
  form.onsubmit = submit;
  showModal(engine, dialog);
  (field.hidden ? element("prompt-cancel") : field).focus();
  line.select();
}
