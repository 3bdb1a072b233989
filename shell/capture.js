// Takes the view from the canvas, as a picture or a video. web/film.hpp is its other half.
import { nextTask } from "../js/calls.js";
import { whenDownloaded } from "./content.js";
import { canvas } from "./elements.js";
import { Refusal } from "./engine.js";
import { download } from "./files.js";
import { fitCanvas } from "./frames.js";
import { notify } from "./notices.js";
import { ticksPerSecond, timeText } from "./time.js";
import { webmOf } from "./webm.js";

/** @typedef {import("./engine.js").Engine} Engine */
/** @typedef {{ width: number, height: number, framerate: number, withParty: boolean }} Format */

// Labels have their usual size in a frame whose shorter side has this many pixels, and grow with a larger one.
const plainSide = 600;
const bitsPerPixel = 0.15;
const keyFrameSeconds = 2;

/** @param {Blob} file @param {number} tick @param {string} ending */
export function saveCapture(file, tick, ending) {
  const words = document.title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const name = `${words.slice(0, 8).join("-")}-${timeText(tick).replace(":", "m")}s.${ending}`;
  download(name, file);
  notify(`Saved ${name} (${(file.size / 1e6).toFixed(file.size < 1e5 ? 2 : 1)} MB).`);
}

/** @param {Engine} engine */
export async function savePicture(engine) {
  const picture = document.createElement("canvas");
  await whenDownloaded(() => {
    const [[x, y, width, height]] = engine.request("draw_still");
    Object.assign(picture, { width, height });
    picture.getContext("2d")?.drawImage(canvas, -Math.round(x), -Math.round(y));
    // The panels are back before the browser shows the canvas.
    engine.call("frame", 0);
  });
  /** @type {Blob | null} */
  const file = await new Promise((resolve) => picture.toBlob(resolve));
  if (!file) {
    throw new Refusal("The browser could not make a picture of the view.");
  }
  saveCapture(file, engine.ask("stats").tick, "png");
}

/**
 * Draws a tick of the film, and calls `take` while the canvas holds it. The page stands still until `endFilm`.
 * @param {Engine} engine @param {number} tick @param {Format} format @param {AbortSignal} signal @param {() => void} take
 */
export async function shoot(engine, tick, { width, height, withParty }, signal, take) {
  const scale = Math.max(1, Math.min(width, height) / plainSide);
  const attempt = () => {
    if (signal.aborted) {
      return true;
    }
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    const drawn = engine.ask("draw_film", tick, width, height, scale, withParty);
    if (drawn) {
      take();
    }
    return drawn;
  };
  while (!(await whenDownloaded(attempt))) {
    await nextTask();
  }
}

/** @param {Engine} engine */
export function endFilm(engine) {
  engine.call("end_film");
  engine.tell("resize", ...fitCanvas());
  engine.call("frame", 0);
}

/**
 * Each frame is stamped with the fight's time, however long it took to draw. There is no file if `signal` stops it.
 * @param {Engine} engine @param {[from: number, to: number]} stretch in ticks @param {Format} format @param {AbortSignal} signal
 * @param {(done: number, count: number) => void} onFrame called while the canvas holds the frame
 */
export async function encodeVideo(engine, [from, to], format, signal, onFrame) {
  const { width, height, framerate } = format;
  const stride = ticksPerSecond / framerate;
  const count = Math.ceil((to - from) / stride);
  /** @type {import("./webm.js").Frame[]} */
  const frames = [];
  /** @type {unknown} */
  let fault;
  let wake = () => {};
  const encoder = new VideoEncoder({
    output(chunk) {
      const data = new Uint8Array(chunk.byteLength);
      chunk.copyTo(data);
      frames.push({ data: new Blob([data]), microseconds: chunk.timestamp, isKey: chunk.type === "key" });
    },
    error(error) {
      fault = error;
      wake();
    },
  });
  encoder.ondequeue = () => wake();
  try {
    encoder.configure({ codec: "vp09.00.41.08", width, height, framerate, bitrate: Math.round(width * height * framerate * bitsPerPixel) });
    for (let index = 0; index < count && !signal.aborted; index++) {
      await shoot(engine, from + index * stride, format, signal, () => {
        const frame = new VideoFrame(canvas, { timestamp: Math.round((index * 1e6) / framerate), duration: Math.round(1e6 / framerate), alpha: "discard" });
        try {
          encoder.encode(frame, { keyFrame: index % (keyFrameSeconds * framerate) === 0 });
        } finally {
          frame.close();
        }
        onFrame(index + 1, count);
      });
      while (encoder.encodeQueueSize > 0 && !fault) {
        await new Promise((resolve) => (wake = () => resolve(undefined)));
      }
      await nextTask();
    }
    if (!signal.aborted) {
      await encoder.flush();
    }
    return signal.aborted ? undefined : webmOf(frames, format);
  } catch (error) {
    const cause = fault ?? error;
    throw cause instanceof DOMException ? new Refusal(`The browser's video encoder failed (${cause.message}). A smaller size may work.`) : error;
  } finally {
    if (encoder.state !== "closed") {
      encoder.close();
    }
  }
}
