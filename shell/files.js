// Files and text coming in by picker, drop, paste and the address bar, and files going out.
import { whenDownloaded } from "./content.js";
import { openDialog } from "./dialogs.js";
import { element } from "./elements.js";
import { Refusal } from "./engine.js";
import { reporting } from "./notices.js";

/** @typedef {import("./engine.js").Engine} Engine */

/** @param {string} name @param {string | Blob} contents */
export function download(name, contents) {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([contents]));
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

/** @param {Engine} engine @param {File} file */
async function textOf(engine, file) {
  const limit = engine.call("largest_file");
  if (file.size > limit) {
    throw new Refusal(`${file.name}: larger than the limit of ${limit / 2 ** 20} MiB`);
  }
  return file.text().catch(() => {
    throw new Refusal(`${file.name}: it could not be read as a file`);
  });
}

/** @param {Engine} engine @param {string} accept @param {(text: string) => void} receive */
export function pickFile(engine, accept, receive) {
  // Safari opens a picker only within the press that asked for it, so nothing is awaited before `click`.
  const picker = element("picker", HTMLInputElement);
  picker.value = "";
  picker.accept = accept;
  picker.onchange = () =>
    reporting(async () => {
      const [file] = picker.files ?? [];
      const text = await textOf(engine, file);
      try {
        await whenDownloaded(() => receive(text));
      } catch (error) {
        throw error instanceof Refusal ? new Refusal(`${file.name}: ${error.message}`) : error;
      }
    });
  picker.click();
}

/** @param {Engine} engine @param {string} text */
const openText = (engine, text, fileName = "") => whenDownloaded(() => engine.request("open", text, fileName));

/** The fragment is a link's, or a built-in scenario's name. @param {Engine} engine @param {string} hash */
export async function openFragment(engine, hash) {
  if (hash.length > 1) {
    const isName = /^#(?!cw)[\w-]{1,40}$/.test(hash);
    await openText(engine, isName ? hash.slice(1) : hash);
    history.replaceState(null, "", hash);
  }
}

/** @param {Engine} engine */
export function listenForText(engine) {
  const veil = element("drop");
  addEventListener("hashchange", () => reporting(() => openFragment(engine, location.hash)));
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (text && !openDialog() && event.target !== element("typing")) {
      reporting(() => openText(engine, text));
    }
  });
  /** Text dragged within a dialog is its field's business. @param {DragEvent} event */
  const isForField = (event) => openDialog() && !event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (isForField(event)) {
      return;
    }
    event.preventDefault();
    veil.hidden = false;
  });
  addEventListener("dragleave", () => (veil.hidden = true));
  addEventListener("drop", async (event) => {
    if (isForField(event)) {
      return;
    }
    event.preventDefault();
    veil.hidden = true;
    document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
    const files = [...(event.dataTransfer?.files ?? [])];
    const text = event.dataTransfer?.getData("text/plain");
    if (files.length === 0 && text) {
      await reporting(() => openText(engine, text));
    }
    for (const file of files) {
      await reporting(async () => openText(engine, await textOf(engine, file), file.name));
    }
  });
}
