import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // A page opened from disk may not load modules.
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-eval": "error",
      "no-new-func": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Names and descriptions must stay text: use textContent.",
        })),
      ],
    },
  },
];
