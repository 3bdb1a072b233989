/**
 * An element of index.html.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) {
    throw new Error(`index.html has no #${id} of the expected type`);
  }
  return /** @type {T} */ (found);
}

export const canvas = element("view", HTMLCanvasElement);
export const embedded = new URLSearchParams(location.search).has("embed");
