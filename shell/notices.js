// Messages over the view. Their text may come from a link or a file, so it is only ever set as text.
import { canvas, element } from "./elements.js";
import { Refusal } from "./engine.js";

/** @typedef {"plain" | "warning" | "error"} Tone */

const mostNotices = 4;
const briefMilliseconds = 3000;
const millisecondsPerCharacter = 50;

const list = element("notices");

/** @param {string} label @param {() => void} act */
function button(label, act) {
  const made = document.createElement("button");
  made.textContent = label;
  made.onclick = () => {
    canvas.focus();
    act();
  };
  return made;
}

/** Removes a notice that is no longer true. @param {string} text */
export function withdraw(text) {
  [...list.children].find((notice) => notice.firstChild?.textContent === text)?.remove();
}

/**
 * An error, or a notice with choices, stays until it is dismissed.
 * @param {string} text
 * @param {Tone} [tone]
 * @param {{ label: string, act: () => void }[]} [choices]
 */
export function notify(text, tone = "plain", choices = []) {
  withdraw(text);
  const notice = document.createElement("div");
  const words = document.createElement("span");
  const close = button("×", () => notice.remove());
  words.textContent = text;
  close.className = "close";
  close.ariaLabel = "Dismiss";
  notice.className = `notice ${tone}`;
  notice.setAttribute("role", tone === "plain" ? "status" : "alert");
  notice.append(words, ...choices.map(({ label, act }) => button(label, act)), close);
  list.append(notice);
  if (list.children.length > mostNotices) {
    list.firstElementChild?.remove();
  }
  if (tone !== "error" && choices.length === 0) {
    // Time in a hidden tab is no time to read it.
    const milliseconds = briefMilliseconds + text.length * millisecondsPerCharacter;
    const wait = () => {
      if (document.hidden) {
        document.addEventListener("visibilitychange", wait, { once: true });
      } else {
        setTimeout(() => (document.hidden ? wait() : notice.remove()), milliseconds);
      }
    };
    wait();
  }
}

export function clearNotices() {
  list.replaceChildren();
}

/**
 * Runs `attempt`, and shows a refusal, by default as an error over the view.
 * @param {() => unknown} attempt @param {(message: string) => void} show
 */
export async function reporting(attempt, show = (message) => notify(message, "error")) {
  try {
    await attempt();
  } catch (error) {
    if (!(error instanceof Refusal)) {
      throw error;
    }
    show(error.message);
  }
}
