// Loads a game's drawing. One that fails spoils only its own table, which then says why.

import { el } from "./dom.js";
import { plainText } from "./plain-text.js";

/** A function from a scene to the elements on the table. */
export async function drawingFor({ game, moments, described }) {
  if (described) return (await import("./described/draw.js")).draw;
  // The first patch is a whole frame, and the server sends text for a game with no drawing.
  if (typeof moments[0].patch[0] === "string") return plainText;
  let drawing;
  try {
    drawing = await import(`../games/${game}/drawing.js`);
    if (typeof drawing.draw !== "function") throw new Error("it exports no function `draw`");
  } catch (error) {
    return (scene) => failure(game, scene, error);
  }
  return (scene) => {
    try {
      return [...el("div", [drawing.draw(scene)]).childNodes];
    } catch (error) {
      return failure(game, scene, error);
    }
  };
}

function failure(game, scene, error) {
  const fields = Object.entries(scene.frame).map(([key, all]) => `${key}: ${JSON.stringify(all)}`);
  const trouble = `The file static/drawing.js of ${game} cannot be used: ${error}`;
  return plainText({ ...scene, frame: fields.join("\n") }, trouble);
}
