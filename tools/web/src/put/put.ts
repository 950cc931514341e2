// The "Put it on a micro:bit" tab.
import { choose } from "../frame/choices";
import { element, find, toast } from "../frame/dom";
import { builder, downloadGame, withChoices } from "../frame/download";
import { FieldControl } from "../frame/fields";
import { setPart, type Tab } from "../frame/tabs";
import { Usb } from "./usb";

export function open(): Tab {
  const controls = SITE.usual.fields.map((field) => {
    const one = new FieldControl(field);
    const group = find(field.name.startsWith("rule-") ? "#rules" : "#options");
    group.append(element("label", {}, field.label, one.control));
    one.show(SITE.usual.fields);
    return one;
  });
  find("#choices").onsubmit = (event) => event.preventDefault();
  find("#usual").onclick = () =>
    choose(Object.fromEntries(SITE.usual.fields.map(({ name, value }) => [name, value])));

  const download = find("#download-game");
  download.onclick = find("#build-hex").onclick = downloadGame;
  find("#build-script").onclick = withChoices((chosen) => builder.downloadScript(chosen));
  find("#share").onclick = withChoices(async ({ address }) => {
    const link = location.origin + location.pathname + address;
    try {
      await navigator.clipboard.writeText(link);
      toast.say(`Copied ${link}`);
    } catch {
      toast.say(`Copy this link: ${link}`);
    }
  });
  const usb = new Usb();

  return {
    show(choices, part) {
      for (const one of controls) one.show(choices.fields);
      find("#house-rules").hidden = !choices.isBlackjack;
      find("#build-script").hidden = choices.game === "radio"; // too big for one
      download.textContent = download.title = `Download ${choices.name}.hex`;
      find("#works-on").textContent = choices.needsV2 ? "a V2" : "a V1 or a V2";
      usb.show(choices);
      if (!part.has("choices")) return;
      find("#choices").scrollIntoView();
      setPart({});
    },
  };
}
