import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "build/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, sourceType: "module", globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    // polkit runs its rules as ECMAScript 5.
    files: ["hardware/system/*-polkit.rules"],
    languageOptions: { ecmaVersion: 5, sourceType: "script", globals: { polkit: "readonly" } },
    rules: { "no-var": "off" },
  },
];
