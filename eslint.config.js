/** Holds the scripts to the browsers in package.json. Biome does all other linting. */

import compat from "eslint-plugin-compat";
import language from "eslint-plugin-es-x";

export default [
  { ignores: ["**/.*/"] },
  compat.configs["flat/recommended"],
  language.configs["flat/restrict-to-es2022"],
  {
    // Aggressive, so that a new method is found without knowing the type that it is called on.
    settings: { "es-x": { aggressive: true } },
    rules: {
      // Older than 2022, yet not in Safari until 16.4.
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      // Without types, these would take an array's methods for an iterator's.
      ...Object.fromEntries(
        Object.keys(language.rules)
          .filter((name) => name.startsWith("no-iterator-prototype"))
          .map((name) => [`es-x/${name}`, "off"]),
      ),
    },
  },
];
