/** A file that another app shares. It comes to the service worker as a form, and waits in a cache for the page. */

export const SHARE_ACTION = "share";
const SHARE_FIELD = "file";

const CACHE = "seesay-shared";
const QUERY = "?shared";

export async function receiveShared(request: Request): Promise<Response> {
  const page = new URL(`./${QUERY}`, request.url);
  try {
    await caches.delete(CACHE);
    const file = (await request.formData()).get(SHARE_FIELD) as File;
    const headers = { "Content-Type": file.type, "File-Name": encodeURIComponent(file.name) };
    await (await caches.open(CACHE)).put(page, new Response(await file.arrayBuffer(), { headers }));
  } catch {
    // There was no file, or no room for it. The page says that none came.
  }
  return Response.redirect(page, 303);
}

export const wasOpenedBySharing = () => location.search === QUERY;

/** It is taken once, and no copy stays. */
export async function takeShared(): Promise<File | undefined> {
  const { href, pathname } = location;
  history.replaceState(null, "", pathname);
  const response = await caches.match(href, { cacheName: CACHE });
  const [name, type] = ["File-Name", "Content-Type"].map((header) => response?.headers.get(header) ?? "");
  const file = response && new File([await response.arrayBuffer()], decodeURIComponent(name), { type });
  await caches.delete(CACHE);
  return file;
}
