// Downloads of the chosen game.
import { Builder } from "../python/building";
import type { Choices } from "../python/calls";
import { choices } from "./choices";
import { saveFile, toast } from "./dom";
import { fetchOurs, NO_DOWNLOAD } from "./fetching";

export const builder = new Builder(toast);

/** Makes a click's handler, which does nothing but say why while a choice is refused. */
export const withChoices = (act: (chosen: Choices) => unknown) => () =>
  void choices()
    .then(act)
    .catch((error) => toast.warn(error));

export const downloadGame = withChoices(async (chosen) => {
  if (chosen.options.length) return builder.downloadHex(chosen);
  // The usual game is ready made. A plain link to it would bypass the service worker.
  toast.progress("Downloading");
  const hex = await (await fetchOurs("bitjack.hex")).blob().catch(() => undefined);
  if (!hex || hex.size !== SITE.sizes["bitjack.hex"]) throw new Error(NO_DOWNLOAD);
  saveFile("bitjack.hex", hex);
  toast.say("Drag bitjack.hex from your downloads onto the MICROBIT drive.");
});
