// Hands the browser's pointer, wheel, keyboard and pad to the engine.
import { openDialog } from "./dialogs.js";
import { canvas } from "./elements.js";
import { field, listenToField } from "./field.js";

/** @typedef {import("./engine.js").Engine} Engine */

// A notch of a wheel, by `deltaMode`: in pixels, lines and pages.
const notchSizes = [100, 3, 1 / 8];
// A trackpad's pinch comes as a wheel with Control held, in much smaller steps.
const pinchGain = 8;
// `PointerEvent.buttons` for the left, middle and right buttons.
const buttonBits = [1, 4, 2];
// In the standard layout.
const padBackButton = 1;

/** @param {KeyboardEvent | MouseEvent} event */
function modifiersOf({ ctrlKey, metaKey, shiftKey, altKey }) {
  return Number(ctrlKey || metaKey) | (Number(shiftKey) << 1) | (Number(altKey) << 2);
}

/** The pointer's id, place in device pixels, and whether it is a finger. @param {PointerEvent} event */
function contactOf({ pointerId, clientX, clientY, pointerType }) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const x = ((clientX - left) * canvas.width) / width;
  const y = ((clientY - top) * canvas.height) / height;
  return [pointerId, x, y, pointerType === "touch"];
}

/** @param {Engine} engine */
function listenToPointers(engine) {
  /** @param {PointerEvent} event */
  const buttonChanged = (event) => {
    if (event.buttons & buttonBits[event.button]) {
      engine.tell("pointer_down", ...contactOf(event), event.button, modifiersOf(event));
    } else if (event.button in buttonBits) {
      engine.tell("pointer_up", ...contactOf(event), event.button, false);
    }
  };
  canvas.addEventListener("pointerdown", (event) => {
    if (event.isTrusted) {
      canvas.setPointerCapture(event.pointerId);
    }
    if (document.activeElement !== field) {
      canvas.focus({ preventScroll: true });
    }
    buttonChanged(event);
  });
  canvas.addEventListener("pointerup", buttonChanged);
  canvas.addEventListener("pointermove", (event) => {
    engine.tell("pointer_move", ...contactOf(event));
    // A second mouse button comes as a move.
    if (event.pointerType === "mouse" && event.button >= 0) {
      buttonChanged(event);
    }
  });
  canvas.addEventListener("pointercancel", (event) => engine.tell("pointer_up", ...contactOf(event), 0, true));
  canvas.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && engine.tell("pointer_leave"));
  // These would take the focus from the typing field, open a menu, or click through to a dialog that a tap has opened.
  for (const type of ["mousedown", "contextmenu", "touchend"]) {
    canvas.addEventListener(type, (event) => event.cancelable && event.preventDefault());
  }
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pinching = event.ctrlKey && Math.abs(event.deltaY) < notchSizes[0] / 2 && event.deltaMode === 0;
      const notch = notchSizes[event.deltaMode] / (pinching ? pinchGain : 1);
      engine.tell("wheel", event.deltaX / notch, event.deltaY / notch, modifiersOf(event));
    },
    { passive: false },
  );
}

/** @param {Engine} engine */
function listenToKeys(engine) {
  addEventListener("keydown", (event) => {
    const forButton = event.target instanceof HTMLButtonElement && ["Enter", " "].includes(event.key);
    if (openDialog() || forButton || event.isComposing) {
      return;
    }
    // Alone, Alt would open the browser's menu in the middle of a chord.
    if (engine.tell("key_down", event.code, event.key, modifiersOf(event), event.repeat) || event.code === "AltLeft") {
      event.preventDefault();
    }
  });
  addEventListener("keyup", (event) => {
    engine.tell("key_up", event.code, modifiersOf(event));
    // A Mac reports no key that was let go while Command was down.
    if (event.key === "Meta") {
      engine.tell("release_all");
    }
  });
  addEventListener("blur", () => engine.tell("release_all"));
  document.addEventListener("visibilitychange", () => engine.tell("release_all"));
}

/** @param {Engine} engine */
export function listenToInput(engine) {
  listenToPointers(engine);
  listenToKeys(engine);
  listenToField(engine);
}

function connectedPad() {
  try {
    const pads = navigator.getGamepads().filter((pad) => pad && pad.connected !== false);
    return pads.find((pad) => pad?.mapping === "standard") ?? pads[0];
  } catch {
    // An insecure page has no pads, and nor has a frame that was not allowed them.
    return undefined;
  }
}

/** A pad has no events, so it is polled. The function says whether one is connected. @param {Engine} engine */
export function padPoller(engine) {
  const stickSteps = 64;
  const atRest = [0, 0, 0, 0, 0];
  let last = atRest;
  let closingDialog = false;
  return () => {
    const pad = connectedPad();
    const dialog = openDialog();
    const goesBack = Boolean(pad?.buttons[padBackButton]?.pressed);
    // The press that closes a dialog does nothing else.
    closingDialog = goesBack && (closingDialog || dialog !== undefined);
    if (closingDialog) {
      dialog?.close();
    }
    let state = atRest;
    if (pad && !dialog && !closingDialog) {
      const buttons = pad.buttons.reduce((bits, { pressed }, index) => bits | (Number(pressed) << index), 0);
      // Steps keep a stick's jitter from waking the page.
      const axis = (/** @type {number} */ index) => Math.trunc((pad.axes[index] ?? 0) * stickSteps) / stickSteps;
      state = [buttons, ...[0, 1, 2, 3].map(axis).map((tilt) => (Math.abs(tilt) < 0.1 ? 0 : tilt))];
    }
    if (state.some((value, index) => value !== last[index])) {
      last = state;
      engine.tell("pad", ...state);
    }
    return Boolean(pad);
  };
}
