import { showModal } from "./dialogs.js";
import { element } from "./elements.js";
import { Refusal } from "./engine.js";
import { download } from "./files.js";
import { reporting } from "./notices.js";
import { readStore, writeStore } from "./store.js";
import { timeText } from "./time.js";

/** Whether the system's clipboard took it. @param {string} text */
async function writeClipboard(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

const copyByHand = "The browser refused the clipboard. The text is selected: copy it with Ctrl+C or ⌘C.";

/** @typedef {import("./engine.js").Engine} Engine */

const baseKey = "preference.public-address";

const linkField = element("share-link", HTMLTextAreaElement);
const baseField = element("share-base", HTMLInputElement);
const hereBox = element("share-here", HTMLInputElement);
const status = element("share-status");

export const pageAddress = location.origin + location.pathname;
const isLocal = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(location.hostname);

/** What was typed as the public address, if it is one. "https://" may be left out. */
function typedAddress() {
  const typed = baseField.value.trim();
  try {
    const { origin, pathname, protocol } = new URL(typed.includes("://") ? typed : `https://${typed}`);
    return protocol.startsWith("http") ? origin + pathname : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {Engine} engine
 * @param {string} title
 * @param {(base: string) => string} linkFrom
 * @param {() => void} saveFile
 */
function showShareBox(engine, title, linkFrom, saveFile) {
  const comfortable = engine.call("comfortable_link");
  const refresh = () => {
    const address = isLocal ? typedAddress() : undefined;
    linkField.value = linkFrom(address ?? pageAddress);
    const { length } = linkField.value;
    element("share-length").textContent = `${length.toLocaleString("en")} characters`;
    element("share-long").hidden = length <= comfortable;
    status.textContent = isLocal && baseField.value.trim() && !address ? "That is not a web address." : "";
  };
  element("share-title").textContent = title;
  element("share-long").textContent =
    `This link is longer than ${comfortable.toLocaleString("en")} characters, and some chat and mail programs ` +
    "would cut it. A file is safer: it opens when dropped on the page.";
  element("share-local").hidden = !isLocal;
  baseField.value = readStore(baseKey) ?? "";
  baseField.oninput = () => {
    writeStore(baseKey, baseField.value);
    refresh();
  };
  hereBox.onchange = refresh;
  linkField.onfocus = () => linkField.select();
  element("share-file").onclick = saveFile;
  element("share-copy").onclick = async () => {
    const copied = await writeClipboard(linkField.value);
    status.textContent = copied ? "Copied." : copyByHand;
    if (!copied) {
      linkField.focus();
    }
  };
  refresh();
  showModal(engine, element("share", HTMLDialogElement));
  element("share-copy").focus();
}

/**
 * A button that leaves the share box for code that is downloaded only now.
 * @template Module @param {string} id @param {() => Promise<Module>} load @param {(module: Module) => unknown} use
 */
function offerCapture(id, load, use) {
  const dialog = element("share", HTMLDialogElement);
  element(id).onclick = () =>
    reporting(async () => {
      try {
        const module = await load().catch((error) => {
          throw new Refusal(`The code for that could not be downloaded (${error.message}). Check the connection and reload.`);
        });
        // The box stays open meanwhile, so that the fight does not move on.
        await (dialog.open && use(module));
      } finally {
        dialog.close();
      }
    });
}

/** @param {Engine} engine */
export function shareFight(engine) {
  element("share-capture").hidden = false;
  offerCapture("share-picture", () => import("./capture.js"), ({ savePicture }) => savePicture(engine));
  offerCapture("share-video", () => import("./video.js"), ({ askForVideo }) => askForVideo(engine));
  const { tick, length, playing } = engine.ask("stats");
  const openAt = () => (hereBox.checked ? tick : 0);
  element("share-moment").hidden = tick === 0;
  element("share-time").textContent = `Open at ${timeText(tick)}, not at the start`;
  // Whoever has paused, or gone back to a moment, means that moment.
  hereBox.checked = tick < length || !playing;
  showShareBox(
    engine,
    "Share this fight",
    (base) => engine.ask("link", base, openAt()),
    () => download("campwatch-replay.json", engine.ask("replay_file", openAt())),
  );
}

/** @param {Engine} engine @param {string} title @param {string} fragment */
export function shareFragment(engine, title, fragment) {
  element("share-moment").hidden = element("share-capture").hidden = true;
  showShareBox(
    engine,
    title,
    (base) => `${base}#${fragment.replace(/^#/, "")}`,
    () => download("campwatch-link.txt", linkField.value),
  );
}
