// Reels as the server makes them: see reel.py and patches.py.

/** Gives each moment its whole frame, and its scores. Frames share what has not changed. */
export function develop(moments) {
  let frame, scores;
  return moments.map((moment) => {
    frame = patched(frame, moment.patch);
    scores = moment.scores ?? scores;
    return { ...moment, frame, scores };
  });
}

function patched(old, patch) {
  if (Array.isArray(patch)) {
    const [start, count, items] = patch;
    return patch.length === 1
      ? patch[0]
      : [...old.slice(0, start), ...items, ...old.slice(start + count)];
  }
  const fresh = Array.isArray(old) ? [...old] : { ...old };
  for (const [key, inner] of Object.entries(patch)) fresh[key] = patched(old[key], inner);
  return fresh;
}

/** A function from a seat, or null for everything, to its reel: from the page, or else fetched. */
export function reelsFrom({ reels, address, tones }) {
  const kept = new Map();
  return async (seat) => {
    if (!kept.has(seat)) {
      const reel = reels ? reels[seat ?? "all"] : await download(address, seat);
      kept.set(seat, { ...reel, tones, moments: develop(reel.moments) });
    }
    return kept.get(seat);
  };
}

async function download(address, seat) {
  const response = await fetch(seat === null ? address : `${address}?seat=${seat}`).catch(() => {
    throw new Error("the site could not be reached");
  });
  if (!response.ok) throw new Error(`the site answered ${response.status}`);
  return response.json();
}
