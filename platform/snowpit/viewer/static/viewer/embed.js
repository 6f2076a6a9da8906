// Small replays that play by themselves while they are in sight: see templates/viewer/embed.html.

import { iconButton, showPlaying } from "./controls.js";
import { el, prefersStillness } from "./dom.js";
import { drawingFor } from "./drawings.js";
import { Playback } from "./playback.js";
import { reelsFrom } from "./reel.js";
import { Table } from "./table.js";

const REST_AT_THE_END = 5000;

for (const holder of document.querySelectorAll("[data-embed]")) {
  reelsFrom({ address: holder.dataset.embed })(null).then(
    (reel) => start(holder, reel),
    () => holder.querySelector(".tabletop").remove(),
  );
}

async function start(holder, reel) {
  const [table, caption] = [new Table(await drawingFor(reel)), el("span.commentary")];
  let wanted = !prefersStillness();
  let inSight = false;
  let encore;

  const playback = new Playback(reel.moments, (motion) => {
    table.show(reel, playback.index, motion);
    const over = playback.index === playback.last;
    caption.textContent = over ? reel.ending.join(" ") : reel.moments[playback.index].lines[0];
    if (over && motion) encore = setTimeout(obey, REST_AT_THE_END);
  });
  const button = iconButton("Play", "play", () => {
    wanted = !wanted;
    obey();
  });
  function obey() {
    clearTimeout(encore);
    showPlaying(button, wanted);
    if (wanted && inSight) playback.play();
    else playback.pause();
  }

  holder.querySelector(".tabletop").replaceWith(table.element);
  holder.querySelector("figcaption").prepend(button, caption);
  new IntersectionObserver((entries) => {
    inSight = entries.at(-1).isIntersecting;
    obey();
  }).observe(holder);
  obey();
}
