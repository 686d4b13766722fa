import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/node_modules", "**/test-results"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    // The page scripts are joined into one, so they share their top-level names. The type checker follows those.
    files: ["crates/browser/page/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
];
