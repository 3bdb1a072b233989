// Draws the glyphs of ImGui's atlas, and whole lines of any other script. See web/fonts.cpp and web/lettering.cpp.

/** @typedef {[size: number, weight: number]} Style */

const sheet = document.createElement("canvas");
const pen = /** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d", { willReadFrequently: true }));

/** @param {Style} style */
const fontOf = ([size, weight]) => `${weight} ${size}px "Campwatch Sans", system-ui, sans-serif`;

const rightToLeft = /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;
// These belong to the character before them.
const attached = /^[\p{M}\p{Emoji_Modifier}\p{Join_Control}]/u;

/** @type {Set<FontFace>} */
const loadedFaces = new Set();

/**
 * Whether the text brought in more of the typeface. This is asked of each text, since Safari sends no `loadingdone`.
 * @param {Style} style @param {string} text
 */
async function loadFaces(style, text) {
  // A face that cannot be fetched leaves the system's.
  const faces = await document.fonts.load(fontOf(style), text).catch(() => []);
  const before = loadedFaces.size;
  faces.forEach((face) => loadedFaces.add(face));
  return loadedFaces.size > before;
}

/** Without it the first frame is drawn in a system font. */
export function loadTypeface() {
  return Promise.all([400, 600].map((weight) => loadFaces([13, weight], "a←")));
}

/** Each character's advance, and its box from the pen: left, top, width, height. @param {Style} style @param {number[]} characters */
function measureGlyphs(style, characters) {
  pen.font = fontOf(style);
  return characters.map((character) => {
    const metrics = pen.measureText(String.fromCodePoint(character));
    const left = Math.ceil(metrics.actualBoundingBoxLeft) + 1;
    const top = Math.ceil(metrics.actualBoundingBoxAscent) + 1;
    const width = left + Math.ceil(metrics.actualBoundingBoxRight) + 1;
    const height = top + Math.ceil(metrics.actualBoundingBoxDescent) + 1;
    // Whole pixels keep the text sharp.
    return [Math.round(metrics.width), -left, -top, width, height];
  });
}

/**
 * Adds the glyphs' coverage to an atlas of one byte a pixel.
 * @param {Uint8Array} atlas
 * @param {number} width
 * @param {number} height
 * @param {[Style, [character: number, x: number, y: number][]][]} runs
 */
function drawGlyphs(atlas, width, height, runs) {
  Object.assign(sheet, { width, height });
  pen.fillStyle = "white";
  for (const [style, glyphs] of runs) {
    pen.font = fontOf(style);
    for (const [character, x, y] of glyphs) {
      pen.fillText(String.fromCodePoint(character), x, y);
    }
  }
  const { data } = pen.getImageData(0, 0, width, height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    atlas[pixel] |= data[pixel * 4 + 3];
  }
  sheet.height = 1;
}

/** How many of the characters fit in the room, and their width. @param {Style} style @param {number[]} characters @param {number} room */
function fitLine(style, characters, room) {
  pen.font = fontOf(style);
  const widthOf = (/** @type {number} */ count) => Math.ceil(pen.measureText(String.fromCodePoint(...characters.slice(0, count))).width);
  let [fitting, tooMany] = [0, characters.length + 1];
  for (let count = characters.length; fitting + 1 < tooMany; count = (fitting + tooMany) >> 1) {
    [fitting, tooMany] = widthOf(count) <= room ? [count, tooMany] : [fitting, count];
  }
  while (fitting > 0 && attached.test(String.fromCodePoint(...characters.slice(fitting, fitting + 1)))) {
    fitting--;
  }
  return [fitting, widthOf(fitting)];
}

/**
 * Puts a line's coverage into rows of `stride` bytes.
 * @param {Uint8Array} target @param {number} stride @param {Style} style @param {number[]} characters
 * @param {{ width: number, height: number, margin: number, ascent: number }} box
 */
function drawLine(target, stride, style, characters, { width, height, margin, ascent }) {
  const text = String.fromCodePoint(...characters);
  Object.assign(sheet, { width, height });
  Object.assign(pen, { font: fontOf(style), fillStyle: "white", textAlign: "left", direction: rightToLeft.test(text) ? "rtl" : "ltr" });
  pen.fillText(text, margin, margin + ascent, Math.max(width - 2 * margin, 1));
  const { data } = pen.getImageData(0, 0, width, height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    target[Math.floor(pixel / width) * stride + (pixel % width)] = data[pixel * 4 + 3];
  }
  sheet.height = 1;
}

/** @param {import("./engine.js").Engine} engine */
export function glyphServices(engine) {
  return {
    measureGlyphs,
    /** @param {number} address @param {number} width @param {number} height @param {Parameters<typeof drawGlyphs>[3]} runs */
    drawGlyphs: (address, width, height, runs) => drawGlyphs(engine.memory.subarray(address), width, height, runs),
    /** @type {typeof fitLine} */
    fitLine(style, characters, room) {
      loadFaces(style, String.fromCodePoint(...characters)).then((more) => more && engine.tell("fonts_loaded"));
      return fitLine(style, characters, room);
    },
    /** @param {number} address @param {number} stride @param {Style} style @param {number[]} characters @param {Parameters<typeof drawLine>[4]} box */
    drawLine: (address, stride, style, characters, box) => drawLine(engine.memory.subarray(address), stride, style, characters, box),
  };
}
