// gzip finds repeats only within the last 32 kB, so a module is smaller when functions with like code lie side by side.

const phraseBytes = 5;
const windowBytes = 16_000;
// A phrase that more functions have is always in the window.
const mostSharers = 100;

/** @param {Buffer} body */
function phrasesOf(body) {
  const count = Math.max(body.length - phraseBytes + 1, 0);
  return [...new Set(Array.from({ length: count }, (_, at) => body.readUIntLE(at, phraseBytes)))];
}

/** Takes next, each time, the body of which the most has just been said. @param {Buffer[]} bodies @returns {number[]} their places */
export function similarTogether(bodies) {
  /** @type {Map<number, { sharers: number[], inWindow: number }>} */
  const known = new Map();
  const phrases = bodies.map((body, place) =>
    phrasesOf(body).map((key) => {
      const phrase = known.get(key) ?? { sharers: [], inWindow: 0 };
      known.set(key, phrase);
      phrase.sharers.push(place);
      return phrase;
    }),
  );
  const said = new Float64Array(bodies.length);
  /** @param {number} place @param {1 | -1} change as it enters or leaves the window */
  const move = (place, change) => {
    for (const phrase of phrases[place].filter(({ sharers }) => sharers.length > 1 && sharers.length <= mostSharers)) {
      const before = phrase.inWindow;
      phrase.inWindow += change;
      if (before === 0 || phrase.inWindow === 0) {
        // A rare phrase counts for more, since it may not come by again.
        phrase.sharers.forEach((sharer) => (said[sharer] += change / Math.sqrt(phrase.sharers.length)));
      }
    }
  };
  const share = (/** @type {number} */ place) => said[place] / (phrases[place].length + 100);

  const left = [...bodies.keys()];
  const order = [];
  for (let oldest = 0, bytes = 0; left.length > 0; ) {
    const next = left.reduce((best, place) => (share(place) > share(best) ? place : best));
    left.splice(left.indexOf(next), 1);
    order.push(next);
    move(next, 1);
    for (bytes += bodies[next].length; bytes > windowBytes && oldest < order.length - 1; oldest++) {
      move(order[oldest], -1);
      bytes -= bodies[order[oldest]].length;
    }
  }
  return order;
}
