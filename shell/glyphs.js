// Draws the glyphs of ImGui's atlas, so that any script the browser can show, the panels can. See web/fonts.cpp.

/** @typedef {[size: number, weight: number]} Style */

const sheet = document.createElement("canvas");
const pen = /** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d", { willReadFrequently: true }));

/** @param {Style} style */
const fontOf = ([size, weight]) => `${weight} ${size}px "IBM Plex Sans", system-ui, sans-serif`;

/** Without it the first frame is drawn in a system font. */
export function loadTypeface() {
  return Promise.allSettled([400, 600].map((weight) => document.fonts.load(fontOf([13, weight]), "a←σ")));
}

/** Each character's advance, and its box from the pen: left, top, width, height. @param {Style} style @param {number[]} characters */
export function measureGlyphs(style, characters) {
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
export function drawGlyphs(atlas, width, height, runs) {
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
