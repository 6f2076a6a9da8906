"""JavaScript projects as people keep them. In each, the first file is the entry point."""

from tests.arena.projects.players import module, node, package_json

LIBRARY = node(end="module.exports = { main };")

ACCEPTED = {
    "npm start, with options": {
        "src/play.js": module('import { depth } from "./plan.js";'),
        "src/plan.js": "export const depth = 1;",
        "src/replay.js": module(),
        "jest.config.js": "export default {};",
        "package.json": package_json(
            type="module",
            main="src/plan.js",
            scripts={"start": "NODE_ENV=x node --no-warnings -r dotenv/config src/play"},
            dependencies={"express": "4"},
        ),
    },
    "bin starts what bot.js exports": {
        "bin/cli.js": '#!/usr/bin/env node\nrequire("../src/bot").main();',
        "src/bot.js": LIBRARY,
        "package.json": package_json(bin={"frosty": "./bin/cli.js"}, main="src/bot.js"),
    },
    "bin has no extension": {
        "bin/frosty": '#!/usr/bin/env node\nrequire("../lib/loop").main();',
        "lib/loop.js": LIBRARY,
        "package.json": package_json(bin="bin/frosty"),
    },
    "a bundle in dist": {
        "dist/index.js": node(),
        "src/index.js": node('require("lodash");'),
        "webpack.config.js": "module.exports = { entry: './src/index.js' };",
        "package.json": "\ufeff" + package_json(main="dist/index.js"),
    },
    "dist was never built": {
        "src/index.js": node(),
        ".eslintrc.js": "module.exports = {};",
        "coverage/lcov-report/sorter.js": "sort();",
        "package.json": package_json(main="dist/index.js"),
    },
    "a package in node_modules": {
        "player.js": 'require("kit").main();',
        "plan.js": "exports.depth = 1;",
        "node_modules/kit/index.js": LIBRARY,
        "node_modules/kit/package.json": package_json(main="index.js"),
    },
    "tests at the top, and a main that is a list": {
        "src/player.js": node(),
        "player.test.js": 'const { test } = require("node:test");\nrequire("./src/player");',
        "package.json": package_json(main=["x"], bin=3, scripts=[]),
    },
    "a kit, with no manifest": {
        "MyBot.js": 'const kit = require("./kit");\nkit.main();',
        "kit.js": LIBRARY,
        "logic.js": "function choose(legal) { return legal[0]; }\nmodule.exports = choose;",
    },
}

REJECTED = {
    "package.json asks for lodash, but nothing is installed. Neither Node nor the upload has": {
        "bot.js": node('require("lodash/fp");'),
        "package.json": package_json(dependencies={"lodash": "4"}),
    },
    "has @club/kit. Run `npm install --omit=dev`": {"bot.mjs": module('import "@club/kit/a";')},
    "`import` needs its extension": {"bot.mjs": module('import "./plan";'), "plan.mjs": ""},
}
