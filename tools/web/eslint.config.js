import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  {
    files: ["scripts/*"],
    languageOptions: { globals: { console: "readonly", process: "readonly" } },
  },
  ...typescript.configs.recommendedTypeChecked.map((rules) => ({
    ...rules,
    files: ["src/**/*.ts"],
  })),
  {
    files: ["src/**/*.ts"],
    languageOptions: {
      parserOptions: { project: ["tsconfig.json", "tsconfig.service-worker.json"] },
    },
    rules: {
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      // What a program prints, and what the address holds, must stay text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
];
