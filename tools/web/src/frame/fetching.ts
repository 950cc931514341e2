export const NO_DOWNLOAD =
  "Part of this page could not be downloaded. Check your connection, and try again or reload.";

/** One of this release's files. */
export async function fetchOurs(name: string): Promise<Response> {
  const response = await fetch(new URL(name, import.meta.url)).catch(() => undefined);
  if (!response?.ok) throw new Error(NO_DOWNLOAD);
  return response;
}
