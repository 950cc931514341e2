// The "Put it on a micro:bit" tab.
import { Builder, downloadReadyHex, type Build } from "../python/building";
import { toOptions } from "../frame/choices";
import { find, Status } from "../frame/dom";
import type { Form } from "./form";
import { Usb } from "./usb";

export function setUpPut(form: Form): void {
  const readyStatus = new Status(find("#ready-status"));
  for (const link of document.querySelectorAll<HTMLElement>("a.ready-hex")) {
    link.onclick = (event) => {
      event.preventDefault();
      location.hash = "put"; // to show what to do with it
      readyStatus.progress("Downloading");
      const usual = toOptions(form.choices).length ? " It has the usual choices, not yours." : "";
      downloadReadyHex().then(
        () => readyStatus.say(`bitjack.hex is in your downloads.${usual}`),
        (error) => readyStatus.warn(error),
      );
    };
  }

  const status = new Status(find("#build-status"));
  const builder = new Builder(status);
  const build = (): Build | undefined => {
    if (!form.isValid()) return undefined;
    const { game } = form.choices;
    const name = game === "blackjack" ? "bitjack" : game;
    return { options: toOptions(form.choices), files: {}, boards: ["v1", "v2"], name };
  };
  const withBuild = (act: (chosen: Build) => unknown) => () => {
    const chosen = build();
    if (chosen) act(chosen);
  };
  find("#build-hex").onclick = withBuild((chosen) => builder.downloadHex(chosen));
  find("#build-script").onclick = withBuild((chosen) => builder.downloadScript(chosen));
  new Usb(new Builder(new Status(find("#usb-status"))), build);

  find("#share").onclick = async () => {
    const link = location.href.replace(/#.*/, "");
    try {
      await navigator.clipboard.writeText(link);
      status.say(`Copied ${link}`);
    } catch {
      status.say(`Copy this link: ${link}`);
    }
  };
}
