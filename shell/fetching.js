const patienceMilliseconds = 30_000;

/**
 * A file of the site. A slow line is waited for, but not a silent one, which would hold up all that waits its turn.
 * @param {string} path from the site's root
 */
export async function fetchBlob(path) {
  const abort = new AbortController();
  let timer = 0;
  const waitOn = () => {
    clearTimeout(timer);
    timer = self.setTimeout(() => abort.abort(), patienceMilliseconds);
  };
  try {
    waitOn();
    const response = await fetch(new URL(`../${path}`, import.meta.url), { signal: abort.signal });
    if (!response.ok) {
      throw new Error(`status ${response.status}`);
    }
    const watched = new TransformStream({
      transform(chunk, output) {
        waitOn();
        output.enqueue(chunk);
      },
    });
    return await new Response(response.body?.pipeThrough(watched)).blob();
  } catch (error) {
    throw abort.signal.aborted ? new Error("no answer came") : error;
  } finally {
    clearTimeout(timer);
  }
}
