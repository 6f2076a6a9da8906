// A bot for {{title}}. RULES.md has the rules, the moves and every field of the view.
"use strict";

const readline = require("node:readline");

// Return one of turn.legal. turn.view is all that your seat knows, and turn.time_ms is the CPU
// time that you have left in this game. console.error writes to your log.
function choose(turn, parameters, random) {
  // A first idea, for you to better: the move with the most words plays the most cards.
  const words = (move) => Math.min(move.split(" ").length, parameters.enough_words ?? 30);
  const most = Math.max(...turn.legal.map(words));
  const longest = turn.legal.filter((move) => words(move) === most);
  return longest[Math.floor(random() * longest.length)];
}

// Like Math.random, but from the referee's seed, so that the same seed gives the same games.
function seeded(seed) {
  let state = (seed % 2147483646) + 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

// One message a line. A process plays many games, and only a turn is answered.
let random, parameters;
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const message = JSON.parse(line);
  if (message.type === "start") {
    random = seeded(message.bot_seed);
    parameters = message.parameters ?? {}; // those of bot.toml, which may differ from game to game
  } else if (message.type === "turn") {
    console.log(JSON.stringify({ id: message.id, move: choose(message, parameters, random) }));
  }
});
