// A bot for {{title}}. RULES.md has the rules, the moves and every field of the view.
// It plays as it is. `npm install` fetches only Node's types, for your editor.

import { createInterface } from "node:readline";
import type { Message, Turn, Values } from "./messages.js";

// Return one of turn.legal. console.error writes to your log.
function choose(turn: Turn, parameters: Values, random: () => number): string {
  // A first idea, for you to better: the move with the most words plays the most cards.
  const words = (move: string) =>
    Math.min(move.split(" ").length, parameters.enough_words ?? 30);
  const most = Math.max(...turn.legal.map(words));
  const longest = turn.legal.filter((move) => words(move) === most);
  return longest[Math.floor(random() * longest.length)];
}

// Like Math.random, but from the referee's seed, so that the same seed gives the same games.
function seeded(seed: number): () => number {
  let state = (seed % 2147483646) + 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

// One message a line. A process plays many games, and only a turn is answered.
let random = seeded(0);
let parameters: Values = {};
for await (const line of createInterface({ input: process.stdin })) {
  const message: Message = JSON.parse(line);
  if (message.type === "start") {
    random = seeded(message.bot_seed);
    parameters = message.parameters ?? {}; // those of bot.toml, which may differ from game to game
  } else if (message.type === "turn") {
    console.log(JSON.stringify({ id: message.id, move: choose(message, parameters, random) }));
  }
}
