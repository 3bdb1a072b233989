// The dialog in which a stretch of the fight is chosen, previewed and saved as a video.
import { encodeVideo, endFilm, saveCapture, shoot } from "./capture.js";
import { showModal } from "./dialogs.js";
import { canvas, element } from "./elements.js";
import { Refusal } from "./engine.js";
import { reporting } from "./notices.js";
import { ticksPerSecond, timeText } from "./time.js";

/** @typedef {import("./engine.js").Engine} Engine */

// In seconds. The whole video is held in memory, which is what limits it.
const usualLength = 10;
const longestVideo = 300;
const longestReplay = 4 * 3600;

const dialog = element("video", HTMLDialogElement);
const choices = element("video-choices", HTMLFieldSetElement);
const preview = element("video-preview", HTMLCanvasElement);
const progress = element("video-progress", HTMLProgressElement);
const problem = element("video-error");
const status = element("video-status");
const saveButton = element("video-save", HTMLButtonElement);
const cancelButton = element("video-cancel");
const ends = ["from", "to"].map((end) => ({
  field: element(`video-${end}`, HTMLInputElement),
  slider: element(`video-${end}-slider`, HTMLInputElement),
}));

/** Stops the preview or the video that is being drawn. */
let work = new AbortController();

const tenths = (/** @type {number} */ seconds) => Math.round(seconds * 10) / 10;
const chosenTicks = () => /** @type {[number, number]} */ (ends.map(({ field }) => Math.round(field.valueAsNumber * ticksPerSecond)));

function chosenFormat() {
  const [width, height] = element("video-size", HTMLSelectElement).value.split("x").map(Number);
  const framerate = Number(element("video-rate", HTMLSelectElement).value);
  return { width, height, framerate, withParty: element("video-party", HTMLInputElement).checked };
}

/** What is wrong with the chosen stretch, if anything. */
function stretchFault() {
  const [from, to] = chosenTicks().map((tick) => tick / ticksPerSecond);
  if (!(from >= 0 && to <= longestReplay)) {
    return `From and To must be seconds of the fight, from 0 to ${longestReplay.toLocaleString("en")}.`;
  }
  if (to <= from) {
    return "To must come after From.";
  }
  return to - from > longestVideo ? `A video is limited to ${longestVideo / 60} minutes.` : "";
}

/** What is ahead of someone who has gone back, or else what they have just seen. @param {number} now @param {number} length */
function usualStretch(now, length) {
  const worthSeeing = 3;
  if (length - now >= worthSeeing) {
    return [now, Math.min(length, now + usualLength)];
  }
  const from = Math.max(0, length - usualLength);
  return [from, from + usualLength];
}

function showFrame() {
  const height = Math.min(canvas.height, preview.clientHeight * devicePixelRatio);
  Object.assign(preview, { width: (canvas.width * height) / canvas.height, height });
  preview.getContext("2d")?.drawImage(canvas, 0, 0, preview.width, preview.height);
}

/** Runs `task` in place of the one before, and shows its refusal. @param {(signal: AbortSignal) => Promise<void>} task */
async function start(task) {
  work.abort();
  work = new AbortController();
  await reporting(() => task(work.signal), (message) => (problem.textContent = message));
}

/** Brings the dialog up to date, and previews one end of the stretch. @param {Engine} engine @param {number} end */
function refresh(engine, end) {
  const ticks = chosenTicks();
  const { length } = engine.ask("stats");
  ends.forEach(({ field, slider }) => (slider.value = field.value));
  problem.textContent = stretchFault();
  saveButton.disabled = problem.textContent !== "";
  status.textContent = "";
  if (!saveButton.disabled) {
    const beyond = ticks[1] > length + ticksPerSecond / 10 ? `; it plays on past ${timeText(length)}` : "";
    status.textContent = `${tenths((ticks[1] - ticks[0]) / ticksPerSecond)} s, from ${ticks.map(timeText).join(" to ")}${beyond}`;
    void start(async (signal) => {
      // A dragged slider asks for more frames than can be shown.
      await new Promise(requestAnimationFrame);
      await shoot(engine, ticks[end], chosenFormat(), signal, showFrame);
    });
  }
}

/** @param {boolean} saving */
function setSaving(saving) {
  choices.disabled = saveButton.disabled = saving;
  progress.hidden = !saving;
  progress.value = 0;
}

/** @param {Engine} engine @param {AbortSignal} signal */
async function save(engine, signal) {
  const stretch = chosenTicks();
  const began = performance.now();
  problem.textContent = "";
  setSaving(true);
  cancelButton.focus();
  try {
    const file = await encodeVideo(engine, stretch, chosenFormat(), signal, (done, count) => {
      const left = Math.ceil(((performance.now() - began) * (count - done)) / done / 1000);
      progress.value = done / count;
      status.textContent = `Frame ${done} of ${count}${done >= 10 && done < count ? `, about ${left} s left` : ""}`;
      showFrame();
    });
    if (file) {
      dialog.close();
      saveCapture(file, stretch[0], "webm");
    }
  } finally {
    if (!signal.aborted) {
      setSaving(false);
    }
  }
}

/** @param {Engine} engine */
export function askForVideo(engine) {
  if (typeof VideoEncoder === "undefined") {
    throw new Refusal("This browser offers no video encoder here. It needs an https or local address, and Chrome, Edge, Firefox 130 or Safari 16.4.");
  }
  const { tick, length } = engine.ask("stats");
  const [now, played] = [tick, length].map((ticks) => tenths(ticks / ticksPerSecond));
  /** @param {number[]} stretch */
  const choose = (stretch) => {
    ends.forEach(({ field }, end) => (field.value = `${tenths(stretch[end])}`));
    refresh(engine, 0);
  };
  ends.forEach(({ field, slider }, end) => {
    slider.max = `${Math.ceil(played + usualLength)}`;
    field.oninput = () => refresh(engine, end);
    slider.oninput = () => {
      field.value = slider.value;
      refresh(engine, end);
    };
  });
  const presets = { before: [Math.max(0, now - usualLength), now], after: [now, now + usualLength], whole: [0, played] };
  for (const [name, stretch] of Object.entries(presets)) {
    Object.assign(element(`video-${name}`), { disabled: stretch[0] === stretch[1], onclick: () => choose(stretch) });
  }
  element("video-format").onchange = () => refresh(engine, 0);
  cancelButton.onclick = () => dialog.close();
  element("video-form").onsubmit = (event) => {
    event.preventDefault();
    void start((signal) => save(engine, signal));
  };
  const close = () => {
    work.abort();
    endFilm(engine);
    canvas.classList.remove("filming");
    canvas.focus();
  };
  dialog.addEventListener("close", close, { once: true });
  setSaving(false);
  canvas.classList.add("filming");
  showModal(engine, dialog);
  choose(usualStretch(now, played));
  saveButton.focus();
}
