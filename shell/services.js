// What the C++ asks of the browser, through `call_shell`. A service must not call back into it before returning.
import { fileText, needModule, whenDownloaded } from "./content.js";
import { showPrompt } from "./dialogs.js";
import { canvas, element, embedded } from "./elements.js";
import { fieldServices } from "./field.js";
import { download, pickFile } from "./files.js";
import { preferFirstVertex } from "./frames.js";
import { glyphServices } from "./glyphs.js";
import { Jobs, workerCount } from "./jobs.js";
import { clearNotices, notify, reporting, withdraw } from "./notices.js";
import { saveClaimer } from "./saving.js";
import { shareFight, shareFragment } from "./share.js";
import { listFight, readStore, readTab, recentFights, unlistFight, writeStore, writeTab } from "./store.js";

/** @typedef {import("./engine.js").Engine} Engine */

const dismissedKey = "preference.dismissed-hints";
const mostDismissed = 20;

// Reloading must not bring back a link that has since been left or changed.
function dropFragment() {
  history.replaceState(null, "", location.pathname + location.search);
}

function overlayServices() {
  const overlay = element("overlay");
  const hint = element("hint");
  const hintText = element("hint-text");
  const badge = element("badge");
  let dismissed = readStore(dismissedKey)?.split("\n") ?? [];
  const oneLine = (/** @type {string | null} */ text) => (text ?? "").replace(/\s+/g, " ").slice(0, 400);
  hint.querySelector("button")?.addEventListener("click", () => {
    hint.hidden = true;
    dismissed = [...dismissed, oneLine(hintText.textContent)].slice(-mostDismissed);
    writeStore(dismissedKey, dismissed.join("\n"));
    canvas.focus();
  });
  return {
    /** @param {number} x @param {number} y @param {number} width @param {number} height @param {boolean} screenOpen */
    placeOverlay(x, y, width, height, screenOpen) {
      Object.assign(overlay.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
      overlay.classList.toggle("screen-open", screenOpen);
    },
    /** @param {string} text */
    showHint(text) {
      hintText.textContent = oneLine(text);
      hint.hidden = !text || dismissed.includes(oneLine(text));
    },
    /** @param {string} text */
    showBadge(text) {
      badge.textContent = text;
      badge.hidden = !text;
    },
    /** @param {string} cursor */
    setCursor(cursor) {
      canvas.style.cursor = cursor;
    },
    /** @param {string} name */
    opened(name) {
      document.title = name ? `${name} · Campwatch` : "Campwatch";
      clearNotices();
      dropFragment();
    },
    // An embedded page keeps nothing, so its link is all that a reload has.
    leaveLink: () => void (embedded || dropFragment()),
  };
}

/** @param {Engine} engine */
function contentServices(engine) {
  const update = element("edition-update");
  update.onclick = () => {
    canvas.focus();
    reporting(() => whenDownloaded(() => engine.request("update_edition")));
  };
  return {
    fileText,
    /** @param {number} module */
    needModule: (module) => needModule(engine, module),
    /** @param {number} ticket */
    whenDownloaded: (ticket) =>
      queueMicrotask(async () => {
        await reporting(
          () => whenDownloaded(() => engine.request("answer", ticket, 0, "", false)),
          (message) => engine.request("answer", ticket, 0, message, true),
        );
        engine.call("forget", ticket);
      }),
    /** @param {number} edition @param {number} latest @param {boolean} recorded */
    showEdition(edition, latest, recorded) {
      element("edition").hidden = edition === latest;
      element("edition-text").textContent = `Playing in edition ${edition}${recorded ? ", as it was recorded" : ""}`;
      update.textContent = `Update to edition ${latest}`;
      update.hidden = recorded;
    },
  };
}

/** @param {Engine} engine @param {WebAssembly.Module} module */
export function makeServices(engine, module) {
  // By `Pool`, so that the lab and the report do not cancel each other.
  const pools = [new Jobs(module, engine), new Jobs(module, engine)];
  /** The last ticket of each sort of question. A new question ends the one before. @type {Map<string, number>} */
  const tickets = new Map();
  /** @param {string} sort @param {number} ticket */
  const answerer = (sort, ticket) => {
    const earlier = tickets.get(sort);
    tickets.set(sort, ticket);
    if (earlier !== undefined) {
      queueMicrotask(() => engine.call("forget", earlier));
    }
    return (text = "", index = 0, failed = false) => engine.request("answer", ticket, index, text, failed);
  };

  return {
    ...overlayServices(),
    ...contentServices(engine),
    ...fieldServices,
    ...glyphServices(engine),
    notify,
    withdraw,
    download,
    preferFirstVertex,
    readStore,
    writeStore,
    readTab,
    writeTab,
    recentFights,
    listFight,
    unlistFight,
    claimSave: saveClaimer(engine),
    clock: () => ({ seconds: Math.floor(Date.now() / 1000), offset: new Date().getTimezoneOffset() * -60 }),
    workerCount: () => workerCount,
    /** @param {number} pool */
    cancelJobs: (pool) => pools[pool].cancel(),
    shareFight: () => queueMicrotask(() => shareFight(engine)),
    /** @param {string} title @param {string} fragment */
    shareFragment: (title, fragment) => queueMicrotask(() => shareFragment(engine, title, fragment)),
    /** @param {number} ticket @param {import("./dialogs.js").Prompt} prompt */
    askText: (ticket, prompt) => showPrompt(engine, prompt, answerer("prompt", ticket)),
    /** @param {number} ticket @param {string} title @param {string} confirm */
    confirm: (ticket, title, confirm) => showPrompt(engine, { title, confirm }, answerer("prompt", ticket)),
    /** @param {number} ticket @param {string} accept */
    pickFile: (ticket, accept) => pickFile(engine, accept, answerer("file", ticket)),
    /** @param {number} ticket @param {string} text @param {string[]} labels */
    offer(ticket, text, labels) {
      const answer = answerer(text, ticket);
      const choices = labels.map((label, index) => ({ label, act: () => answer("", index) }));
      notify(text, "warning", choices);
    },
    /** @param {number} ticket @param {string[]} requests @param {number} pool */
    startJobs(ticket, requests, pool) {
      const answer = answerer(`jobs ${pool}`, ticket);
      pools[pool].start(requests, (index, text, failed) => answer(text, index, failed));
    },
  };
}
