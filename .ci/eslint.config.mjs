import js from "@eslint/js";
import globals from "globals";

// The scripts of 1.1.0, which are not linted.
const older = [
  "corpus/bench/page/{chart,plots,runs,table}.js",
  "corpus/gallery/page/{gallery,keys,picks}.js",
  "generate/studio/page/{drawing,editing,gestures,server,showing,studio,work}.js",
  "internal/web/{address,common,lists}.js",
];

// A page's scripts are joined into one. Each names what it takes from the others, and what it gives them.
export default [
  { ignores: ["**/testdata/", ...older] },
  js.configs.recommended,
  {
    files: ["**/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-eval": "error" },
  },
];
