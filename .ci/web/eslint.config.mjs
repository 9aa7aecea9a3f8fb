import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    languageOptions: { sourceType: "script" },
    // The scripts share one scope in the page, so TypeScript is the one that knows which names exist.
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }], eqeqeq: "error", "no-var": "error" },
  },
];
