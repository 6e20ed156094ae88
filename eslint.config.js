import js from "@eslint/js";
import globals from "globals";

const STATIC = "yukon_solver/site/static";
const SCRIPTS = `${STATIC}/js`;
// These modules also run outside a browser, so they may not lean on its globals.
const PORTABLE = [
  "solitaire",
  "engine",
  "hints",
  "session",
  "pool",
  "rule-words",
  "refusals",
  "deadlock",
  "odds",
  "review",
].map((name) => `${SCRIPTS}/${name}.js`);
const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe"];

export default [
  { ignores: ["*", `!yukon_solver/`, "!tests/", "!npm/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...MARKUP_SINKS.map((property) => ({ property, message: "Put text in as text." })),
      ],
    },
  },
  { files: PORTABLE, languageOptions: { globals: globals["shared-node-browser"] } },
  { files: [`${SCRIPTS}/*.js`], ignores: PORTABLE, languageOptions: { globals: globals.browser } },
  { files: [`${STATIC}/sw.js`], languageOptions: { globals: globals.serviceworker } },
  { files: ["tests/js/*.js", "npm/*.js"], languageOptions: { globals: globals.node } },
];
